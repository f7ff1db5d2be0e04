import { dirname, resolve } from "node:path";
import { PersonaError } from "../diagnostics.js";
import { nodeFileSystem, resolveLinks } from "../file-system.js";
import { LIMITS } from "../limits.js";
import { refuseLeadingLimit } from "./frontmatter.js";
import type { ParseOptions } from "./options.js";
import { cleanText, readText, unreadable } from "./read-text.js";
import type { Located } from "./yaml.js";

/** Reads the prompt file that a key names. It must really lie inside the root. */
export function readPromptFile(
  { value, place }: Located,
  { path = "PERSONA.md", root = dirname(path), fs = nodeFileSystem }: ParseOptions,
): { text: string; files: string[] } {
  const written = resolve(dirname(path), String(value));
  let real: string;
  let realRoot: string;
  try {
    real = resolveLinks(fs, written);
    realRoot = resolveLinks(fs, resolve(root));
  } catch (error) {
    throw unreadable(error, written, place);
  }
  if (!real.startsWith(realRoot.replace(/\/?$/, "/"))) {
    const message = `The prompt file ${JSON.stringify(value)} leads outside ${realRoot}. Move it inside.`;
    throw PersonaError.of("prompt-outside-root", message, place);
  }
  const raw = readText(fs, real, LIMITS.personaBytes, place).text;
  const text = cleanText(raw, LIMITS.personaBytes, written);
  refuseLeadingLimit(text, `prompt text, since the persona is declared in ${path}`, written);
  return { text, files: [written, real] };
}
