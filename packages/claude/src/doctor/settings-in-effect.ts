import { basename } from "node:path";
import type { DoctorContext } from "@personakit/core";
import { isMapping } from "@personakit/core/internal";
import type { Fields } from "../code/wire.js";
import type { Outcome } from "./hook-command.js";
import type { SettingsFile } from "./installations.js";
import { withPrivateClaude } from "./private-claude.js";

/** What Claude Code makes of the settings on this machine. */
export interface SettingsInEffect {
  /** For each file that it drops whole, why. */
  readonly dropped: ReadonlyMap<SettingsFile, Outcome>;
  /** What keeps every hook of the user and the project from running. */
  readonly hooksOff: readonly Outcome[];
  /** Those of them that are managed, which `persona run` cannot override. */
  readonly stopsRun: readonly Outcome[];
  /** Why a trial would not be true, or would not stay on this machine. */
  readonly noTrial: Outcome | undefined;
  /** The environment, with the `env` of the user's own settings. */
  readonly env: DoctorContext["env"];
}

interface Reply {
  readonly sources: readonly { source: string; settings: Fields }[];
  readonly errors?: readonly { file?: string; path: string; message: string }[];
}

const MANAGED = "your organisation's managed settings";
const SWITCHES = ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"];
const STARTS_PROGRAM = /command|helper|refresh|export|wrapper/i;
const ROUTES_MODEL = /^(?:ANTHROPIC_|CLAUDE_CODE_USE_)|_PROXY$/i;

/** Has the real Claude Code read copies of the files, in which nothing can run. */
export async function readSettingsInEffect(
  executable: string,
  files: readonly SettingsFile[],
  context: DoctorContext,
): Promise<SettingsInEffect> {
  const copyOf = ({ isUsers, path }: SettingsFile) =>
    `${isUsers ? "home" : "project"}/.claude/${basename(path)}`;
  const { sources, errors = [] } = await withPrivateClaude(executable, context, (claude) => {
    for (const file of files) claude.write(copyOf(file), JSON.stringify(file.keys, disarm));
    return claude.request<Reply>("get_settings", ["--bare", '--settings={"disableAllHooks":true}']);
  });
  const settingsOf = (name: string) => sources.find(({ source }) => source === name)?.settings;

  const dropped = new Map<SettingsFile, Outcome>();
  for (const file of files) {
    const faults = errors
      .filter((error) => error.file?.endsWith(copyOf(file)))
      .map(({ path, message }) => `${path}: ${message}`);
    const fault = file.fault ?? (settingsOf(file.source) ? "" : faults.join("; "));
    const message = `Claude Code drops this whole file, hooks included (${fault}).`;
    if (fault) dropped.set(file, { status: "failed", message, cure: "Correct or remove that." });
  }

  const managed = settingsOf("policySettings") ?? {};
  const taken = files.filter((file) => !dropped.has(file));
  const layers = [
    { path: "your environment", keys: { env: context.env } as Fields },
    ...taken,
    { path: MANAGED, keys: managed },
  ];
  const projectsOwn = taken.find(
    ({ isUsers, keys }) => !isUsers && (envOf(keys).PATH ?? envOf(keys).NODE_OPTIONS),
  );
  let untried: string | undefined;
  if (projectsOwn) untried = `${projectsOwn.path} sets PATH or NODE_OPTIONS for hooks`;
  if (Object.keys(envOf(managed)).some((name) => ROUTES_MODEL.test(name)))
    untried = `${MANAGED} could send the trial to a real model`;
  return {
    dropped,
    hooksOff: switchedOff(layers, managed),
    stopsRun: switchedOff([{ path: MANAGED, keys: managed }], managed),
    noTrial: untried ? { status: "warning", message: `Not proved, as ${untried}.` } : undefined,
    env: { ...context.env, ...envOf(taken.find(({ isUsers }) => isUsers)?.keys ?? {}) },
  };
}

function envOf({ env }: Fields): Record<string, string> {
  const entries = Object.entries(isMapping(env) ? env : {}).filter(([, v]) => v !== undefined);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

/** Takes the effect out of a setting and keeps its type, so that it is as valid as before. */
function disarm(key: string, value: unknown): unknown {
  if (key === "env" && isMapping(value))
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [`_${name}`, each]));
  return STARTS_PROGRAM.test(key) && typeof value === "string" && value ? "true" : value;
}

function switchedOff(
  layers: readonly { path: string; keys: Fields }[],
  managed: Fields,
): Outcome[] {
  const off = (key: string, place: string): Outcome => ({
    status: "failed",
    message: `${key} in ${place} turns hooks off.`,
    cure:
      place === MANAGED
        ? "Ask your administrator to lift that, or to install the hook in the managed settings."
        : `Remove ${key} from there, or use persona run, which overrides it.`,
  });
  const strongest = (key: string, read: (keys: Fields) => unknown): Outcome[] => {
    const layer = layers.findLast(({ keys }) => read(keys) !== undefined);
    return layer && /^(?:1|true|yes|on)$/i.test(String(read(layer.keys)))
      ? [off(key, layer.path)]
      : [];
  };
  const locks = [managed.strictPluginOnlyCustomization].flat();
  return [
    ...strongest("disableAllHooks", (keys) => keys.disableAllHooks),
    ...SWITCHES.flatMap((name) => strongest(name, (keys) => envOf(keys)[name])),
    ...(managed.allowManagedHooksOnly ? [off("allowManagedHooksOnly", MANAGED)] : []),
    ...(locks.includes(true) || locks.includes("hooks")
      ? [off("strictPluginOnlyCustomization", MANAGED)]
      : []),
  ];
}
