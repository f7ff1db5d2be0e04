import { createPolicy, type DoctorContext, hasLimits, parsePersona } from "@personakit/core";
import { subagentTools } from "../export/subagent-tools.js";
import { compareWithSource } from "./export-source.js";
import { type Outcome, verifiedLine } from "./hook-command.js";
import {
  type HostFile,
  type InstalledHook,
  isExport,
  personaHooks,
  type SettingsFile,
} from "./installations.js";
import { prove, type Trial } from "./prove.js";
import type { SettingsInEffect } from "./settings-in-effect.js";

/** The Claude Code in which something is installed. */
export interface Host {
  readonly executable: string;
  readonly settings: SettingsInEffect;
  readonly context: DoctorContext;
}

const ALL_TOOLS = ["", "*", ".*", "^.*$", ".+"];

const failed = (message: string, cure: string): Outcome => ({ status: "failed", message, cure });

/** What is wrong with the `persona hook` commands of a settings file, or else the proof of each. */
export async function examineSettings(file: SettingsFile, host: Host): Promise<Outcome[]> {
  const dropped = host.settings.dropped.get(file);
  if (dropped) return [dropped];
  const cure = "Correct that, or the hook's command or timeout in this file.";
  const outcomes: Outcome[] = [];
  const hooks = personaHooks(file);
  for (const hook of hooks) {
    const which = hooks.length > 1 ? ` (${hook.config.command})` : "";
    for (const found of await examineHook(hook, file, host, { cure }))
      outcomes.push({ ...found, message: found.message + which });
  }
  return outcomes;
}

/** What is wrong with a subagent that is an export or has our hook, and the proof that it blocks. */
export async function examineAgent(
  file: HostFile,
  others: readonly HostFile[],
  host: Host,
): Promise<Outcome[]> {
  const { name, description, tools, disallowedTools } = file.keys;
  if (file.fault)
    return [failed(`It does not parse: ${file.fault}`, "Correct it, or export it with --force.")];
  const source = isExport(file) ? compareWithSource(file, host.context) : undefined;
  const cure = source ? `Run ${source.again}` : "Correct that in this file.";
  const outcomes = [...(source?.outcomes ?? [])];
  const rival = others.find((other) => file.isUsers && !other.isUsers && other.keys.name === name);
  if (rival) {
    const message = `In this project, Claude Code uses ${rival.path} in its place.`;
    return [...outcomes, failed(message, "Remove that file, or export with another --name.")];
  }

  const agent = { name, description, tools, disallowedTools };
  const hooks = personaHooks(file);
  if (hooks.length === 0) {
    const { root } = host.context;
    const policy = createPolicy(parsePersona(file.text, { path: file.path }), { root });
    if (!hasLimits(policy.persona))
      return [...outcomes, { status: "ok", message: "It has no limits to prove." }];
    if (file.isUsers || !subagentTools(policy).suffice)
      return [...outcomes, failed("It has lost the hook that holds its limits.", cure)];
    const hides = (tool: string) => policy.access(tool).access === "hidden";
    return [...outcomes, await tryOut({ agent, hides, cure }, host)];
  }
  if (!file.isUsers) {
    const message =
      "Claude Code silently skips the hook of a project's subagent wherever its own trust question was not answered, as in CI or a new clone. `persona trust` does not change that.";
    const move = "Remove it, and export the persona to your own agents folder, the default.";
    return [...outcomes, failed(message, move)];
  }
  for (const hook of hooks) {
    const found = await examineHook(hook, file, host, { agent, cure });
    // An export is written by a command, and not mended by hand.
    const isMended = (each: Outcome) =>
      source && each.status === "failed" && !host.settings.hooksOff.includes(each);
    outcomes.push(...found.map((each) => (isMended(each) ? { ...each, cure } : each)));
  }
  return outcomes;
}

async function examineHook(
  installed: InstalledHook,
  file: HostFile,
  host: Host,
  trial: Trial,
): Promise<Outcome[]> {
  const { env, hooksOff } = host.settings;
  const line = verifiedLine(installed.config, file.isUsers, { ...host.context, env });
  const faults = [...hooksOff, ...gaps(installed)];
  if (typeof line !== "string") return [...faults, line];
  if (faults.length > 0) return faults;
  const { type, timeout, onFailure } = installed.config;
  return [await tryOut({ ...trial, hook: { type, timeout, onFailure, command: line } }, host)];
}

async function tryOut(trial: Trial, { executable, settings, context }: Host): Promise<Outcome> {
  return settings.noTrial ?? prove(executable, trial, context);
}

/** The calls that a working hook would still let through. */
function gaps({ event, matcher = "", config }: InstalledHook): Outcome[] {
  if (event !== "PreToolUse")
    return [failed(`Its hook is under ${event}, so it stops no call.`, "Move it to PreToolUse.")];
  const found: Outcome[] = [];
  if (!ALL_TOOLS.includes(String(matcher))) {
    const message = `The matcher ${JSON.stringify(matcher)} keeps other tools from its hook.`;
    found.push(failed(message, 'Set "matcher": "*".'));
  }
  for (const key of ["if", "once", "async", "asyncRewake"].filter((each) => config[each]))
    found.push(failed(`With "${key}", calls pass its hook unchecked.`, `Remove "${key}".`));
  if (config.onFailure !== "block") {
    const message = "A call would run if its hook crashed or timed out.";
    found.push(failed(message, 'Add "onFailure": "block" beside its command.'));
  }
  return found;
}
