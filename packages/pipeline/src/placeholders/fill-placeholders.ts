import { PersonaError } from "@personakit/core";
import { referToVariables } from "./shell-references.js";

/** Placeholder names, such as `input` and `forge.type`, and what they stand for. */
export type PlaceholderValues = Readonly<Record<string, string>>;

/** A text with its placeholders filled. */
export interface Filled {
  readonly text: string;
  /** Variables that a script needs in its environment. Empty for any other text. */
  readonly env: Readonly<Record<string, string>>;
}

const PLACEHOLDER = /\{\{ *([\w.-]+) *\}\}/g;
const PROJECT_COMMAND = /^project\.\w+_command$/;
/** Linux takes at most 128 KB in one variable, name included. */
const MAX_VARIABLE_BYTES = 127 * 1024;

/** The names of the placeholders in a text. */
export function placeholdersIn(text: string): string[] {
  return Array.from(text.matchAll(PLACEHOLDER), ([, name = ""]) => name);
}

/**
 * Fills `{{ name }}` in one pass, so a value is never searched for placeholders itself.
 * An unknown `project.*` is empty, and any other unknown name stays as written.
 * With `shell`, values travel in `env` and stay text; only `project.*_command` is code.
 *
 * @throws PersonaError when a script cannot take a value as text.
 */
export function fillPlaceholders(
  text: string,
  values: PlaceholderValues,
  options: { readonly shell?: boolean } = {},
): Filled {
  const lookUp = (name: string): string | undefined =>
    Object.hasOwn(values, name) ? values[name] : name.startsWith("project.") ? "" : undefined;
  if (!options.shell) {
    return { text: text.replace(PLACEHOLDER, (written, name) => lookUp(name) ?? written), env: {} };
  }

  // While the script is parsed, each placeholder is replaced by a word that the script does not contain.
  const tag = `slot${crypto.randomUUID().replaceAll("-", "")}`;
  const env: Record<string, string> = {};
  const variables = new Map<string, string>();
  const slots: { name: string; variable: string }[] = [];
  const marked = text.replace(PLACEHOLDER, (written, name: string) => {
    const value = lookUp(name);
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
