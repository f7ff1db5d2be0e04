import { PersonaError } from "@personakit/core";
import { referToVariables } from "./shell-references.js";
import { lookUp, PLACEHOLDER, type PlaceholderValues } from "./syntax.js";

/** A script with its placeholders filled. */
export interface Filled {
  readonly text: string;
  /** Variables that it needs in its environment. */
  readonly env: Readonly<Record<string, string>>;
}

const PROJECT_COMMAND = /^project\.\w+_command$/;
/** Linux takes at most 128 KB in one variable, name included. */
const MAX_VARIABLE_BYTES = 127 * 1024;

/**
 * Fills a script's placeholders. Values travel in `env` and stay text; only `project.*_command` is code.
 *
 * @throws PersonaError when the script cannot take a value as text.
 */
export function fillScript(text: string, values: PlaceholderValues): Filled {
  // While the script is parsed, each placeholder is replaced by a word that the script does not contain.
  const tag = `slot${crypto.randomUUID().replaceAll("-", "")}`;
  const env: Record<string, string> = {};
  const variables = new Map<string, string>();
  const slots: { name: string; variable: string }[] = [];
  const marked = text.replace(PLACEHOLDER, (written, name: string) => {
    const value = lookUp(name, values);
    if (value === undefined || PROJECT_COMMAND.test(name)) return value ?? written;
    let variable = variables.get(name);
    if (!variable) {
      variable = `PERSONA_VALUE_${variables.size}`;
      variables.set(name, variable);
      env[variable] = asVariable(name, value);
    }
    return `${tag}_${slots.push({ name, variable }) - 1}_`;
  });
  if (slots.length === 0) return { text: marked, env };
  return { text: referToVariables(marked, new RegExp(`${tag}_(\\d+)_`, "g"), slots), env };
}

function asVariable(name: string, value: string): string {
  if (!value.includes("\0") && Buffer.byteLength(value) <= MAX_VARIABLE_BYTES) return value;
  const message = `{{ ${name} }} is binary or over 127 KB, so a script cannot take it. Read it from a file.`;
  throw PersonaError.of("unsafe-placeholder", message);
}
