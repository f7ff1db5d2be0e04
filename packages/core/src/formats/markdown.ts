import { basename, dirname, resolve } from "node:path";
import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { type Declaration, PERSONA_KEYS } from "./build-persona.js";
import { refuseStrayKeys, splitFrontmatter } from "./frontmatter.js";
import { looksLikeLimit } from "./limit-keys.js";
import type { ParseOptions } from "./options.js";
import { isMapping, parseYaml } from "./yaml.js";

/** Claude Code knows none of these, so a file that has one is not a subagent wherever it lies. */
const NOT_CLAUDE = ["mew", "polytoken", "toolFilter", "permissions", "sandbox", "extends"];

/**
 * Finds the persona of a Markdown file: mew, Working Mind, Claude subagent or a mix. With
 * `skipOrdinary`, a file in which nothing says "persona" gives none.
 */
export function readMarkdown(
  text: string,
  { path, name = defaultName(path) }: ParseOptions,
  skipOrdinary = false,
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
    return [{ name, keys: parseYaml("", path), body: text, diagnostics }];
  }

  const keys = isMapping(split.keys.value) ? split.keys.value : undefined;
  const subagent = inAgentsFolder(path) && !NOT_CLAUDE.some((key) => keys && key in keys);
  if (mayBeOrdinary && keys && !declaresPersona(keys, subagent)) return [];
  const ownName = typeof keys?.name === "string" ? keys.name : undefined;
  return [
    {
      name: ownName || name,
      keys: split.keys,
      body: split.body,
      skillsPreload: subagent,
      diagnostics,
    },
  ];
}

/** The names that a Markdown file which does not parse would have declared. */
export function guessMarkdownNames(text: string, path: string): string[] {
  const written = /^name:[ \t]+["']?([^\s"'#](?:[^\n"'#]*[^\s"'#])?)/m.exec(text)?.[1];
  return [written ?? defaultName(path)];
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

function isPersonaFileName(path: string | undefined): boolean {
  return path !== undefined && basename(path).toLowerCase() === "persona.md";
}

function inAgentsFolder(path: string | undefined): boolean {
  if (path === undefined || isPersonaFileName(path)) return false;
  return /\/agents\/[^/]+$|\/\.claude\/agents\//.test(resolve(path));
}

function defaultName(path: string | undefined): string {
  if (path === undefined) return "unnamed";
  if (isPersonaFileName(path)) return basename(dirname(resolve(path)));
  return basename(path).replace(/(?<=.)\.[^.]*$/, "");
}
