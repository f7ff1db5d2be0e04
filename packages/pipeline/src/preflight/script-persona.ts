import { hasLimits, type Persona, parsePersona } from "@personakit/core";
import { type AccessRequest, consentToWider } from "@personakit/runtime";
import type { Pipeline, Step } from "../model/pipeline.js";
import type { PipelineCheckOptions } from "./check-pipeline.js";

let plain: Persona | undefined;

/** What a script runs as by default. Its one limit brings the sandbox, and withholds every secret. */
function plainPersona(): Persona {
  plain ??= parsePersona(
    "---\nname: command\npermissions: { allowed_tools: [Bash, Read, Write, Edit] }\n---\n",
  );
  return plain;
}

/** Whose sandbox holds a step's script and test suites, given the persona of the step. */
export function scriptPersona({ exec }: Pick<Step, "exec">, persona = plainPersona()): Persona {
  const held = hasLimits(persona) ? persona : { ...persona, allow: plainPersona().allow };
  // Tests have no business with the forge.
  return exec.type === "command" ? held : { ...held, tokenScopes: [] };
}

/**
 * The persona of a command step that names one, or has token scopes. The script is the project's,
 * whoever wrote the persona, so what it gains over a plain command needs the user's consent.
 */
export async function commandPersona(
  pipeline: Pipeline,
  step: Step,
  named: Persona | undefined,
  options: PipelineCheckOptions,
): Promise<Persona> {
  const { persona, request } = commandAccess(pipeline, step, named);
  if (options.toRun) await consentToWider(request.usual, request.wanted, options);
  return persona;
}

/** What a command step runs as, and what that gains over a plain command. */
export function commandAccess(
  pipeline: Pipeline,
  step: Step,
  named: Persona | undefined,
): { persona: Persona; request: AccessRequest } {
  const base = plainPersona();
  const name = `${pipeline.name}/${step.id}`;
  const own = scriptPersona(step, named ?? { ...base, name, path: pipeline.path });
  const tokenScopes = [...new Set([...own.tokenScopes, ...(step.tokenScopes ?? [])])];
  // Of its rules, only those that name a path can open something to a program.
  const paths = [...own.allow.flatMap(({ rules }) => rules), ...own.ask].filter(
    ({ scope }) => scope?.kind === "path",
  );
  const allow = base.allow.map((list) => ({ ...list, rules: [...list.rules, ...paths] }));
  const gains = { ...base, name, allow, tokenScopes, ...(own.sandbox && { sandbox: own.sandbox }) };
  const wanted = { ...gains, path: pipeline.path };
  return { persona: { ...own, tokenScopes }, request: { usual: base, wanted } };
}
