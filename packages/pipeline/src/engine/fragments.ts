import { type Persona, PersonaError } from "@personakit/core";
import { preparePersona } from "@personakit/runtime";

/** Only the project comes with a run. Without a fragment, a step would get its raw template as a prompt. */
export function requireFragments(persona: Persona, root: string): Persona {
  if (!persona.template) return persona;
  const warnings: string[] = [];
  preparePersona(
    { ...persona, tokenScopes: [] },
    { root, cwd: root, onWarning: ({ message }) => warnings.push(message) },
  ).systemPrompt({ tools: [] });
  const missing = /Cannot transclude (".*?"): .* does not exist/.exec(warnings.join("\n"))?.[1];
  if (!missing) return persona;
  const message = `The worker lacks the fragment ${missing} of ${persona.name}. Move the persona and its fragments into the project, where git does not ignore them, and start a new run.`;
  throw PersonaError.of("unknown-fragment", message);
}
