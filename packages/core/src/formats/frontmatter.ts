import matter from "gray-matter";
import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { isLimitKey, keyOfLine, limitInText, nearestLimitKey } from "./limit-keys.js";
import { inCodeFence, lookalikeInLine, withoutInvisibles } from "./lookalikes.js";
import { parseFrontmatter } from "./sloppy-yaml.js";
import type { Located } from "./yaml.js";

const OPENING_FENCE = /^---[ \t]*(?:ya?ml[ \t]*)?\n/i;
/** A mistyped fence, one with typographic dashes, or TOML's `+++`. */
const FENCE_LIKE = /^(?:[-+\u2010-\u2015\u2212]{2}|[\u2010-\u2015\u2212]\s*$)/;
/** A code fence around frontmatter, or around keys that lack even that. */
const IN_CODE_FENCE = /^(?:```|~~~).*\n\s*(?:---|(?:name|description|tools|permissions|mew):)/;
/** gray-matter takes quadratic time over a run of blank lines. */
const BLANK_RUN = /[\n\u2028\u2029](?:[^\S\n\u2028\u2029]*[\n\u2028\u2029]){100}/;
/**
 * We parse the block ourselves, to keep line numbers. Passing options also turns off gray-matter's
 * cache, which would keep every file.
 */
const SPLIT_ONLY = { engines: { yaml: () => ({}), javascript: () => ({}) } };

/**
 * Splits clean Markdown into keys and body. Returns `undefined` when it does not open with a fence.
 * Both fences are checked here first, because gray-matter runs `---js` blocks as code and reads a
 * damaged fence as "no keys", which would mean no limits.
 */
export function splitFrontmatter(
  text: string,
  file: string | undefined,
  diagnostics: Diagnostic[],
): { keys: Located; body: string } | undefined {
  const content = text.trimStart();
  const firstLine = lineAt(text, text.length - content.length);
  const fail = (code: string, message: string, offset = 0) =>
    PersonaError.of(code, message, { file, line: firstLine - 1 + lineAt(content, offset) });

  if (!OPENING_FENCE.test(content)) {
    const place = { file, line: firstLine };
    if (IN_CODE_FENCE.test(content)) throw inCodeFence(place);
    const opening = content.split("\n", 1)[0] ?? "";
    if (!FENCE_LIKE.test(withoutInvisibles(opening))) return undefined;
    if (withoutInvisibles(opening).trim() === "---")
      throw lookalikeInLine(opening, place) ?? fail("bad-fence", "Write --- alone on this line.");
    const message =
      "Frontmatter must be YAML, opened by a line of exactly three plain hyphens: ---";
    throw fail("bad-fence", message);
  }
  const close = content.indexOf("\n---") + 1;
  if (close === 0) {
    throw fail("unclosed-fence", "The frontmatter never ends. Add a --- line after its last key.");
  }
  if (!/^---[ \t]*(?:\n|$)/.test(content.slice(close))) {
    const place = { file, line: firstLine - 1 + lineAt(content, close) };
    const cause = lookalikeInLine(content.slice(close, close + 20), place);
    throw cause ?? fail("bad-fence", "Close the frontmatter with a line of exactly ---", close);
  }
  if (BLANK_RUN.test(content.slice(0, close))) {
    throw fail("invalid-yaml", "The frontmatter has 100 blank lines in a row. Remove them.");
  }

  const { matter: yaml, content: body } = matter(content, SPLIT_ONLY);
  const keys = parseFrontmatter(yaml, file, firstLine, diagnostics);
  refuseLeadingLimit(body, "part of the prompt, after the closing ---", file, () =>
    lineAt(text, text.length - body.length),
  );
  return { keys, body };
}

/** Refuses a prompt that opens with `key: value` lines of which one is a limit. */
export function refuseLeadingLimit(
  prompt: string,
  where: string,
  file: string | undefined,
  firstLine = () => 1,
): void {
  for (let index = 0, start = 0; start < prompt.length; index++) {
    const end = prompt.indexOf("\n", start) + 1 || prompt.length;
    const line = prompt.slice(start, end);
    const key = keyOfLine(line);
    if (key && isLimitKey(key)) throw limitInText(key, where, file, firstLine() + index);
    if (!key && /^[^\s-]/.test(line)) return;
    start = end;
  }
}

/** Refuses text without frontmatter in which keys were nevertheless written. */
export function refuseStrayKeys(text: string, file: string | undefined): void {
  let afterFence = false;
  let codeFence: number | undefined;
  for (const [index, line] of text.split("\n").entries()) {
    const key = keyOfLine(withoutInvisibles(line));
    if (/^(?:```|~~~)/.test(line)) codeFence = codeFence ? undefined : index + 1;
    if (key && (isLimitKey(key) || (afterFence && (key === "name" || nearestLimitKey(key))))) {
      if (codeFence) throw inCodeFence({ file, line: codeFence });
      const message = `\`${key}\` is outside any frontmatter, so it would have no effect. Make --- the first line of the file, with nothing before it, and close the keys with another ---.`;
      throw PersonaError.of("misplaced-frontmatter", message, { file, line: index + 1 });
    }
    if (line.includes("---")) afterFence = true;
    else if (!key && /^\S/.test(line)) afterFence = false;
  }
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
