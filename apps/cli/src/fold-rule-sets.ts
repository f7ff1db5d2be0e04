import { describeRule } from "@personakit/core";
import { groupBy } from "@personakit/core/internal";
import { builtInRuleSets } from "@personakit/discovery";

/** Fewer of a set's allows than this are easy enough to read one by one. */
const FOLDED_FROM = 10;

/** A row that stands for many. */
export interface Folded<Row> {
  /** Such as "all 78 rules of the built-in read-shell". */
  readonly text: string;
  readonly rows: readonly [Row, ...Row[]];
}

/**
 * Puts one row in place of those that are allows of a built-in rule set. Any other rule keeps its
 * row, so a project's own cannot hide among them. `allowOf` gives the allow that a row is about, and
 * only rows of the same `kindOf` are joined.
 */
export function foldRuleSets<Row>(
  rows: readonly Row[],
  allowOf: (row: Row) => string | undefined,
  join: (folded: Folded<Row>) => Row,
  kindOf: (row: Row) => string = () => "",
): readonly Row[] {
  if (rows.length < FOLDED_FROM) return rows;
  const setOf = new Map<string | undefined, { name: string; size: number }>();
  for (const { name, allow } of builtInRuleSets()) {
    const rules = allow.flatMap((list) => list.rules);
    for (const rule of rules) setOf.set(describeRule(rule), { name, size: rules.length });
  }
  const keyOf = (row: Row) => `${setOf.get(allowOf(row))?.name}\0${kindOf(row)}`;
  const groups = groupBy(rows, (row) => [keyOf(row)]);
  return rows.flatMap((row) => {
    const set = setOf.get(allowOf(row));
    const [first = row, ...others] = set ? (groups.get(keyOf(row)) ?? []) : [];
    const count = others.length + 1;
    if (!set || count < FOLDED_FROM) return [row];
    if (row !== first) return [];
    const share = count === set.size ? `all ${count}` : `${count} of the ${set.size}`;
    return [join({ text: `${share} rules of the built-in ${set.name}`, rows: [first, ...others] })];
  });
}

/** The rule in a limit's name or a change's subject, if it is an allow. */
export const allowIn = (text: string): string | undefined => /^allow (.+)$/s.exec(text)?.[1];
