import { isLimitKey, keyOfLine, limitInText, looksLikeLimit } from "./limit-keys.js";
import { personaSchema } from "./schema.js";

/**
 * Quotes an unquoted `description`, taking it to run up to the next line that starts with a persona
 * key. Every other line keeps its number. Returns `undefined` when there is no such description.
 */
export function quoteDescription(
  yaml: string,
  file: string | undefined,
  firstLine: number,
): { yaml: string; line: number } | undefined {
  const lines = yaml.split("\n");
  const start = lines.findIndex((line) => /^description:[ \t]+[^\s"'|>]/.test(line));
  if (start < 0) return undefined;

  const text = [lines[start]?.slice("description:".length)];
  for (const [offset, line] of lines.slice(start + 1).entries()) {
    const key = keyOfLine(line);
    if (key && line.startsWith(key) && Object.hasOwn(personaSchema.entries, key)) break;
    const limit = limitOn(line);
    const at = firstLine + start + 1 + offset;
    if (limit) throw limitInText(limit, "part of the unquoted description", file, at);
    text.push(line);
  }

  const quoted = `description: ${JSON.stringify(text.join("\n").trim())}`;
  lines.fill("", start, start + text.length)[start] = quoted;
  return { yaml: lines.join("\n"), line: firstLine + start };
}

/** Finds `Tools: Read`, `allowed tools: Read`, `tools Read` and `mwe: { tools: [] }`. */
function limitOn(line: string): string | undefined {
  const words = line.trim().replace(/^- /, "");
  const key = keyOfLine(words) ?? /^(\w+ \w+):/.exec(words)?.[1];
  if (key && looksLikeLimit(key)) return key;
  const [first = ""] = words.split(/\s/, 1);
  const inline = /^[\w-]+: +\{/.test(words) ? (words.match(/\w+/g) ?? []) : [];
  return [first, ...inline].find(isLimitKey);
}
