import { findBuiltInTool } from "../tools/built-in-tools.js";
import {
  isLimitKey,
  keyOfLine,
  limitInText,
  looksLikeLimit,
  nearestLimitKey,
  soundsLikeBudget,
} from "./limit-keys.js";
import { lookalikeInLine, withoutInvisibles } from "./lookalikes.js";
import { personaSchema } from "./schema.js";

const SWALLOWED = "part of the unquoted description";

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
  const start = lines.findIndex((line) => /^description:(?:[ \t]|$)/.test(line));
  if (start < 0) return undefined;

  const opening = lines[start]?.replace(/^description:(?: +[|>][+-]? *$)?/, "") ?? "";
  const joined = joinedLimit(opening);
  if (joined && !lines.some((line) => line.startsWith(`${joined}:`))) {
    throw limitInText(joined, SWALLOWED, file, firstLine + start);
  }
  const text = [opening];
  for (const [offset, line] of lines.slice(start + 1).entries()) {
    // A key with a stray character is left for the parser, which names it.
    const seen = withoutInvisibles(line);
    const key = keyOfLine(seen);
    if (key && seen.startsWith(key) && Object.hasOwn(personaSchema.entries, key)) break;
    const limit = limitOn(line);
    const at = firstLine + start + 1 + offset;
    if (limit)
      throw lookalikeInLine(line, { file, line: at }) ?? limitInText(limit, SWALLOWED, file, at);
    text.push(line);
  }

  const quoted = `description: ${JSON.stringify(text.join("\n").trim())}`;
  lines.fill("", start, start + text.length)[start] = quoted;
  return { yaml: lines.join("\n"), line: firstLine + start };
}

/** Finds `Tools: Read`, `allowed tools: Read`, `tools Read` and `other: { tools: [] }`. */
function limitOn(line: string): string | undefined {
  if (line.trimStart().startsWith("#")) return undefined;
  const words = line.replace(/^\W+/, "");
  const key = /^(\w+\W\w+)\W?:/.exec(words)?.[1] ?? keyOfLine(words);
  if (key && (looksLikeLimit(key) || isBudgetKey(key, line) || endsInToolList(line))) return key;
  // A capital marks the start of a sentence.
  const first = /^[a-z]\w*/.exec(words)?.[0];
  if (first && nearestLimitKey(first)) return first;
  return /^[\w-]+: +\{/.test(words) ? words.match(/\w+/g)?.find(isLimitKey) : undefined;
}

const isBudgetKey = (key: string, line: string): boolean =>
  /^[a-z]/.test(key) && soundsLikeBudget(key) && /: *\S+$/.test(line.trimEnd());

/** Finds a `tools: Read, Grep` that ends a line, as when two lines have been joined. */
function joinedLimit(line: string): string | undefined {
  const colon = line.lastIndexOf(":");
  const key = ["disallowedTools", "tools"].find((name) => line.endsWith(name, colon));
  return endsInToolList(line) ? key : undefined;
}

function endsInToolList(line: string): boolean {
  const names = line.slice(line.lastIndexOf(":") + 1).match(/[^\s,[\]]+/g);
  return names?.every((name) => findBuiltInTool(name)) ?? false;
}
