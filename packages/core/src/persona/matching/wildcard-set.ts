import { LiteralIndex } from "./literal-index.js";
import { compileWildcard } from "./wildcard.js";

/** Trying this many patterns costs less than a pass of the index over the text. */
const FEW_PATTERNS = 8;

/** Building the index costs more than trying patterns on this many characters in all. */
const SCAN_BUDGET = 50_000;

/** Finds the first of many items whose `*` pattern matches a text. */
export type WildcardSet<Item> = (
  text: string,
  accepts?: (item: Item) => boolean,
) => Item | undefined;

interface Entry<Item> {
  readonly item: Item;
  readonly pattern: string;
  /** Compiled when it is first tried. */
  matches: ((text: string) => boolean) | undefined;
}

/** Compiles and indexes each item's patterns. */
export function createWildcardSet<Item>(
  items: readonly Item[],
  patternsOf: (item: Item) => readonly string[],
): WildcardSet<Item> {
  const entries = items.flatMap((item) =>
    patternsOf(item).map((pattern): Entry<Item> => ({ item, pattern, matches: undefined })),
  );
  const byInitial = new Map<string | undefined, typeof entries>();
  for (const entry of entries) {
    const group = byInitial.get(entry.pattern[0]) ?? [];
    group.push(entry);
    byInitial.set(entry.pattern[0], group);
  }
  const startsAnyhow = byInitial.has("*");
  let index: LiteralIndex<Entry<Item>> | undefined;
  let scanned = 0;

  return (text, accepts) => {
    const candidates = startsAnyhow ? entries : byInitial.get(text[0]);
    if (!candidates) return undefined;
    const test = (entry: Entry<Item>): boolean => {
      entry.matches ??= compileWildcard(entry.pattern);
      return entry.matches(text) && (accepts?.(entry.item) ?? true);
    };
    if (candidates.length <= FEW_PATTERNS) return candidates.find(test)?.item;
    // A process that decides one call, as a hook does, never needs the index.
    if (!index) scanned += candidates.length * (text.length + 1);
    if (scanned <= SCAN_BUDGET) return candidates.find(test)?.item;
    index ??= new LiteralIndex(entries, ({ pattern }) => pattern.split("*"));
    return index.find(text, test)?.item;
  };
}
