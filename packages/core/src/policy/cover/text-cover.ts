import { createWildcardSet } from "../../persona/matching/wildcard-set.js";

/** Past this many patterns with the same start, an overlap is assumed. */
const MAX_COMPARED = 100;

/** Tests whether wildcards match all that a pattern does. As text, its `*` is matched only by a `*`. */
export function textCover(patterns: readonly string[]): (pattern: string) => boolean {
  const find = createWildcardSet(patterns, (pattern) => [pattern]);
  return (pattern) => find(pattern) !== undefined;
}

/** Tests whether a pattern may share a text with some wildcards, going by how they start and end. */
export function textOverlap(globs: Iterable<string>): (glob: string) => boolean {
  const byHead = new Map<string, string[]>();
  const byStartOfHead = new Map<string, string[]>();
  const file = (tails: Map<string, string[]>, key: string, tail: string) =>
    tails.get(key)?.push(tail) ?? tails.set(key, [tail]);
  for (const glob of globs) {
    const { head, starts, tail } = endsOf(glob);
    file(byHead, head, tail);
    for (const start of starts) file(byStartOfHead, start, tail);
  }
  return (glob) => {
    const { head, starts, tail } = endsOf(glob);
    const fits = (other: string) => tail.endsWith(other) || other.endsWith(tail);
    return [byStartOfHead.get(head), ...starts.map((start) => byHead.get(start))].some(
      (tails) => tails && (tails.length > MAX_COMPARED || tails.some(fits)),
    );
  };
}

function endsOf(glob: string): { head: string; starts: string[]; tail: string } {
  const parts = glob.toLowerCase().split("*");
  const [head = "", tail = ""] = [parts[0], parts.at(-1)];
  const starts = Array.from({ length: head.length + 1 }, (_, length) => head.slice(0, length));
  return { head, starts, tail };
}
