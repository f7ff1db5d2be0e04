import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Launch } from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import { isFile } from "./folders.js";

const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, capture = ""]) => capture);

/** The files that Gemini CLI has added to a prompt for `@path`. */
export const filesInPrompt = (prompt: string): string[] =>
  captures(prompt, /^Content from @(.+):$/gm);

/** The instruction files that it has added to a message or a tool's result. */
export const instructionsIn = (text: string): string[] =>
  captures(text, /^--- Context from: (.+) ---$/gm);

/** Why these instruction files must not reach the model: they import, or link to, a closed file. */
export function closedImport({ policy }: Launch, files: readonly string[]): string | undefined {
  const denies = policy.persona.deny.flatMap(({ scope, text }) => (scope ? text : []));
  const seen = new Set<string>();
  function isClosed(path: string): boolean {
    const { verdict, rule } = policy.check({ tool: "Read", input: { file_path: path } });
    // Instructions are Markdown, and are meant even for a persona that has no Read.
    return verdict !== "allow" && (!/\.md$/i.test(realPath(path)) || denies.includes(rule ?? ""));
  }
  function find(path: string): string | undefined {
    if (seen.has(path) || !isFile(path)) return undefined;
    seen.add(path);
    if (isClosed(path)) return realPath(path);
    const imports = captures(readFileSync(path, "utf8"), /(?<![^ \t\r\n])@([./a-z][^ \t\r\n]*)/gi);
    return imports.map((name) => find(resolve(dirname(path), name))).find(Boolean);
  }
  for (const file of files) {
    const closed = find(file);
    if (closed)
      return `${file} would show the model ${closed}, which ${policy.persona.name} may not read. Remove that import or link.`;
  }
  return undefined;
}
