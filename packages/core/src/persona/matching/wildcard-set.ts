import { LiteralIndex } from "./literal-index.js";
import { compileWildcard } from "./wildcard.js";

/** Trying this many patterns costs less than a pass of the index over the text. */
const FEW_PATTERNS = 8;

/** Finds the first of many items whose `*` pattern matches a text. */
export type WildcardSet<Item> = (
  text: string,
  accepts?: (item: Item) => boolean,
) => Item | undefined;

/** Compiles and indexes each item's patterns. */
export function createWildcardSet<Item>(
  items: readonly Item[],
  patternsOf: (item: Item) => readonly string[],
): WildcardSet<Item> {
  const entries = items.flatMap((item) =>
    patternsOf(item).map((pattern) => ({ item, pattern, matches: compileWildcard(pattern) })),
  );
  const byInitial = new Map<string | undefined, typeof entries>();
  for (const entry of entries) {
    const group = byInitial.get(entry.pattern[0]) ?? [];
    group.push(entry);
    byInitial.set(entry.pattern[0], group);
  }
  const startsAnyhow = byInitial.has("*");
  let index: LiteralIndex<(typeof entries)[number]> | undefined;

  return (text, accepts) => {
    const candidates = startsAnyhow ? entries : byInitial.get(text[0]);
    if (!candidates) return undefined;
    const test = ({ item, matches }: (typeof entries)[number]): boolean =>
      matches(text) && (accepts?.(item) ?? true);
    if (candidates.length <= FEW_PATTERNS) return candidates.find(test)?.item;
    index ??= new LiteralIndex(entries, ({ pattern }) => pattern.split("*"));
    return index.find(text, test)?.item;
  };
}
