import type { Diagnostic, Place } from "../../diagnostics.js";
import { isInside } from "../../paths/project.js";
import { readingsOf } from "../../paths/tool-paths.js";
import type { Persona } from "../../persona/persona.js";
import { createPolicy, hasLimits } from "../../policy/create-policy.js";
import { needsSandbox } from "../../policy/reach/advisory-limits.js";
import { capabilitiesOf } from "../../policy/reach/capabilities.js";
import type { Policy } from "../../policy/types.js";
import { type LintContext, warning } from "../lint-context.js";

function placeOf({ sandbox, path }: Persona, key: string): Place {
  return sandbox?.places?.[key] ?? { file: path };
}

/** Stand-ins that cannot be shown, and variables that would not be expanded. */
export function* sandboxMistakes(context: LintContext): Iterable<Diagnostic> {
  const { persona, options } = context;
  if (!persona.sandbox) return;
  const { standIns = {}, env } = persona.sandbox;
  const policy = createPolicy(persona, options);
  for (const [file, standIn] of Object.entries(standIns)) {
    const problem = standInProblem(standIn, policy, context);
    if (!problem) continue;
    const message = `"${standIn}" cannot stand in for "${file}": ${problem}`;
    const found = warning("invalid-stand-in", message, placeOf(persona, "stand_ins"));
    yield { ...found, severity: "error" };
  }
  for (const [name, value] of Object.entries(env?.set ?? {})) {
    const variable = /\$\{?[A-Z_][A-Z\d_]*\b\}?/.exec(value)?.[0];
    if (!variable) continue;
    const message = `${name} is set to the very text "${variable}": \`sandbox.env.set\` expands no variables. Write the value out, or let the user's own through with \`sandbox.env.pass\`.`;
    yield warning("unexpanded-variable", message, placeOf(persona, "env.set"));
  }
}

function standInProblem(path: string, policy: Policy, { project }: LintContext) {
  // This also refuses a path that cannot be looked up.
  const { verdict, reason } = policy.checkPath(path, "read");
  if (verdict !== "allow") return `${reason} Name a file that the persona may read.`;
  const { real } = project.locate(readingsOf(path, project)[0] ?? path);
  if (!real.every(isInside)) return "it is outside the project. Name one of the project's files.";
  if (real.every((key) => project.fs.stat(project.absolute(key))?.kind === "file"))
    return undefined;
  return "there is no such file. Create it, or give its path from the project root.";
}

/** Keys of `sandbox` that change nothing for this persona. */
export function* idleSandboxKeys({ persona, options }: LintContext): Iterable<Diagnostic> {
  if (!persona.sandbox) return;
  const { writable, readable, standIns, env } = persona.sandbox;
  const policy = createPolicy(persona, options);
  const always = whyNoCommandIsHeld(persona);
  const onFiles =
    always ??
    (needsSandbox(policy)
      ? undefined
      : "no command that the persona may run needs the sandbox. Remove it, or allow the program that it is for.");
  const keys = [
    ["writable", writable, onFiles],
    ["readable", readable, onFiles],
    ["stand_ins", standIns, onFiles],
    ["env.pass", env?.pass, always],
    ["env.set", env?.set, always],
  ] as const;
  const idle = (key: string, message: string) =>
    warning("idle-sandbox-key", message, placeOf(persona, key));
  for (const [key, value, cause] of keys) {
    if (cause && Object.keys(value ?? {}).length > 0)
      yield idle(key, `\`sandbox.${key}\` has no effect: ${cause}`);
  }
  for (const file of Object.keys(onFiles ? {} : (standIns ?? {}))) {
    if (policy.checkPath(file, "read").verdict !== "allow") continue;
    const message = `"${file}" needs no stand-in: the persona may read it. Deny "Read(${file})", or remove the entry.`;
    yield idle("stand_ins", message);
  }
}

function whyNoCommandIsHeld(persona: Persona): string | undefined {
  if (!hasLimits(persona))
    return "a persona with no limit runs without the sandbox. Add a limit, or remove the key.";
  if (capabilitiesOf(persona).execute !== "deny") return undefined;
  return "it reaches only commands, never the host or other tools, and the persona has no shell. Allow a command, or remove the key.";
}
