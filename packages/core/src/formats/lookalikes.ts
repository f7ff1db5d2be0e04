import { type Diagnostic, PersonaError, type Place } from "../diagnostics.js";
import type { Located } from "./yaml.js";

/** Spaces that YAML does not take for one, and characters with no width. Joiners belong to emoji and scripts too. */
const UNSEEN =
  "\\u00a0\\u00ad\\u1680\\u2000-\\u200b\\u200e\\u200f\\u2028-\\u202f\\u205f\\u2060\\u3000\\ufeff";
const QUOTES = "\\u2018\\u2019\\u201c-\\u201e";
const DASHES = "\\u2010-\\u2015\\u2212\\u2022";
const INVISIBLE = new RegExp(`[${UNSEEN}]`);
const ANY = new RegExp(`[${UNSEEN}${QUOTES}${DASHES}\\u200c\\u200d\\uff0c\\uff1a]`);
const IN_QUOTES = new RegExp(`^[${QUOTES}]`);

/** In the indentation, in a key, or in place of the dash, colon or space that YAML needs. */
const IN_STRUCTURE = new RegExp(
  `^[ -]*(?:[${UNSEEN}]|[${DASHES}](?=\\s)|[\\w.-]+(?:\\uff1a|:[${UNSEEN}]|[${UNSEEN}\\u200c\\u200d](?=[\\w.-]*:))|[${QUOTES}](?=[\\w.-]+[${QUOTES}]:))`,
);
/** A curly quote where a value or a list's entry starts. */
const OPENS_VALUE = new RegExp(`(?:^ *- |: |[[{,] ?)[${QUOTES}]`);

/** Keys whose text is for people or the model, and may hold any character. */
const PROSE = /^(?:description|prompt|reason|source|default)$/;

function explain(character: string, place: Place): PersonaError {
  const code = `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  let cause = `an invisible character (${code}). Delete it`;
  if (/\s/.test(character) && character !== "\ufeff")
    cause = `a no-break or other special space (${code}). Type a plain space in its place`;
  else if (new RegExp(`[${QUOTES}]`).test(character))
    cause = `curly quotes (${character}), which YAML takes for text. Type straight ones: "`;
  else if (new RegExp(`[${DASHES}]`).test(character))
    cause = `a typographic dash or bullet (${character}). Type a plain hyphen in its place`;
  else if (character === "\uff1a") cause = `a full-width colon (${character}). Type a plain ": "`;
  return PersonaError.of("lookalike-character", `This line has ${cause}.`, place);
}

/** Whether a text has any character that the other functions here look for. */
export const mayHaveLookalike = (text: string): boolean => ANY.test(text);

/** A line as its author probably saw it. */
export const withoutInvisibles = (line: string): string =>
  line.replace(new RegExp(INVISIBLE, "g"), "");

/** The error for a line of YAML whose structure is spelt with a look-alike character. */
export function lookalikeInLine(line: string, place: Place): PersonaError | undefined {
  const found = IN_STRUCTURE.exec(line)?.[0].at(-1);
  return found ? explain(found, place) : undefined;
}

/** The likely cause of a syntax error on a line, if it is a code fence or a look-alike character. */
export function causeOfSyntaxError(
  source: string,
  index: number,
  placeOf: (index: number) => Place,
): PersonaError | undefined {
  const lines = source.split("\n");
  const fence = lines.findIndex((line) => /^(?:```|~~~)/.test(line));
  if (fence >= 0 && /^(?:#.*|[^:]*:?)$/.test(lines.slice(0, fence).join("").trim()))
    return inCodeFence(placeOf(fence));
  // The parser often stops a line or two after the cause.
  const near = lines
    .slice(0, index + 2)
    .flatMap((line, at) => (/^\s*(?:#|$)/.test(line) && !INVISIBLE.test(line) ? [] : at))
    .slice(-4);
  for (const at of near) {
    const found = lookalikeInLine(lines[at] ?? "", placeOf(at));
    if (found) return found;
  }
  const line = lines[index] ?? "";
  const found = OPENS_VALUE.exec(line)?.[0].at(-1) ?? INVISIBLE.exec(line)?.[0];
  return found ? explain(found, placeOf(index)) : undefined;
}

/** The error for a file that was copied from a page or a chat together with its code fence. */
export function inCodeFence(place: Place): PersonaError {
  const message =
    "The file is wrapped in a Markdown code fence. Remove this line, the closing fence, and any text outside them.";
  return PersonaError.of("code-fence", message, place);
}

/** The errors of `lookalikeInValue` for the value of a key, or for its entries. */
export function lookalikesIn(key: string, node: Located): Diagnostic[] {
  const items = Array.isArray(node.value) ? node.value.map((_, at) => node.at(at)) : [node];
  return items
    .flatMap(({ value, place }) => lookalikeInValue(key, value, place)?.diagnostics ?? [])
    .slice(0, 1);
}

/** The error for a name, rule or path that looks right and would match nothing. */
export function lookalikeInValue(
  key: string,
  value: unknown,
  place: Place,
): PersonaError | undefined {
  if (typeof value !== "string" || !ANY.test(value)) return undefined;
  if (PROSE.test(key) || value.includes("\n")) return undefined;
  const found =
    INVISIBLE.exec(value)?.[0] ??
    (IN_QUOTES.test(value) && new RegExp(`[${QUOTES}]`).exec(value)?.[0]);
  return found ? explain(found, place) : undefined;
}
