import { compileWildcard } from "../../rules/wildcard.js";
import { LiteralIndex } from "./literal-index.js";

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
  const index = new LiteralIndex(entries, ({ pattern }) => pattern.split("*"));
  return (text, accepts) =>
    index.find(text, ({ item, matches }) => matches(text) && (accepts?.(item) ?? true))?.item;
}
