import { basename, dirname } from "node:path";
import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { type Declaration, PERSONA_KEYS } from "./build-persona.js";
import type { Format, FormatFile } from "./format.js";
import { refuseStrayKeys, splitFrontmatter } from "./frontmatter.js";
import { looksLikeLimit } from "./limit-keys.js";
import { absolute } from "./read-text.js";
import { isMapping } from "./yaml.js";

/** Markdown with frontmatter, in the keys of mew, Working Mind, Wave or Claude Code. */
export const markdownPersona: Format = {
  name: "markdown-persona",
  fallback: true,
  matches: (path) => !/\.(?:ya?ml|json)$/i.test(path),
  read: (text, file) => readMarkdown(text, file, () => false),
  guessNames: (text, { name }) => [
    /^name:[ \t]+["']?([^\s"'#](?:[^\n"'#]*[^\s"'#])?)/m.exec(text)?.[1] ?? name,
  ],
};

/** Finds the persona of a Markdown file. With `skipOrdinary`, a file with no persona key has none. */
export function readMarkdown(
  text: string,
  { path, name, skipOrdinary }: FormatFile,
  isSubagent: (keys: Record<string, unknown>) => boolean,
): Declaration[] {
  const mayBeOrdinary = skipOrdinary && !isPersonaFileName(path);
  const diagnostics: Diagnostic[] = [];
  const split = splitFrontmatter(text, path, diagnostics);
  if (!split) {
    refuseStrayKeys(mayBeOrdinary ? withoutExamples(text) : text, path);
    if (mayBeOrdinary) return [];
    const place = { file: path, line: 1 };
    if (text.trim() === "") {
      throw PersonaError.of("empty-file", "The file is empty. Write a persona in it.", place);
    }
    const message =
      "There is no frontmatter, so nothing is limited. Add keys between two --- lines.";
    diagnostics.push({ severity: "warning", code: "no-frontmatter", message, ...place });
    return [{ name, keys: {}, body: text, diagnostics }];
  }

  const keys = isMapping(split.keys.value) ? split.keys.value : undefined;
  const subagent = isSubagent(keys ?? {});
  if (mayBeOrdinary && keys && !declaresPersona(keys, subagent)) return [];
  const ownName = typeof keys?.name === "string" ? keys.name : undefined;
  return [
    {
      name: ownName || name,
      keys: split.keys.value,
      outline: split.keys.outline,
      body: split.body,
      skillsPreload: subagent,
      diagnostics,
    },
  ];
}

function declaresPersona(keys: Record<string, unknown>, subagent: boolean): boolean {
  return Object.keys(keys).some((key) => {
    // Any article has these two.
    if (key === "name" || key === "description") return subagent;
    if (PERSONA_KEYS.has(key)) return true;
    const nested = isMapping(keys[key]) ? Object.keys(keys[key]) : [];
    return [key, ...nested].some(looksLikeLimit);
  });
}

/** Blanks the code blocks of a README, unless the whole file was pasted inside one. */
function withoutExamples(text: string): string {
  if (text.trimStart().startsWith("```")) return text;
  const parts = text.split("```");
  return parts.map((part, index) => (index % 2 ? part.replace(/[^\n]+/g, "") : part)).join("");
}

/** Whether the file is called `PERSONA.md`, in any letter case. */
export function isPersonaFileName(path: string | undefined): boolean {
  return path !== undefined && basename(path).toLowerCase() === "persona.md";
}

/** The name that a path suggests: the folder's for a `PERSONA.md`, else the file's. */
export function defaultName(path: string | undefined): string {
  if (path === undefined) return "unnamed";
  if (isPersonaFileName(path)) return basename(dirname(absolute(path)));
  return basename(path).replace(/(?<=.)\.[^.]*$/, "");
}
