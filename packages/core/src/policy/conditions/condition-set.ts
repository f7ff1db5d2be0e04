import type { RuleEffect } from "../../paths/path-glob.js";
import type { Condition, Rule } from "../../persona/rules/rule.js";
import { compileCondition, MISSING } from "./condition.js";

/** The values of one of a call's arguments. */
export type Arguments = (name: string) => readonly unknown[];

interface Entry {
  readonly rule: Rule;
  /** Compiled on first use, as a pattern costs time and most rules are never tried. */
  tests?: readonly ReturnType<typeof compileCondition>[];
}

/** The rules that ask for one of a few texts in the same argument. */
interface Group {
  readonly all: Entry[];
  readonly byText: Map<unknown, Entry[]>;
}

/** Finds the rules whose `when` a call meets, without trying each. */
export class ConditionSet {
  readonly #effect: RuleEffect;
  readonly #groups = new Map<string, Group>();
  readonly #others: Entry[] = [];

  constructor(rules: readonly Rule[], effect: RuleEffect) {
    this.#effect = effect;
    const isText = ({ values }: Condition) => values?.every((value) => typeof value === "string");
    const label = ({ argument, values }: Condition) => `${argument}\0${values}`;
    const uses = new Map<string, number>();
    for (const condition of rules.flatMap(({ when = [] }) => when))
      uses.set(label(condition), (uses.get(label(condition)) ?? 0) + 1);
    const usesOf = (condition: Condition): number => uses.get(label(condition)) ?? 0;

    for (const rule of rules) {
      const entry = { rule };
      const [rarest] = rule.when?.filter(isText).sort((a, b) => usesOf(a) - usesOf(b)) ?? [];
      if (!rarest) {
        this.#others.push(entry);
        continue;
      }
      const group: Group = this.#groups.get(rarest.argument) ?? { all: [], byText: new Map() };
      this.#groups.set(rarest.argument, group);
      group.all.push(entry);
      for (const text of new Set(rarest.values))
        if (!group.byText.get(text)?.push(entry)) group.byText.set(text, [entry]);
    }
  }

  /** The rules that hold for a call. */
  holding(given: Arguments): Rule[] {
    const found: Rule[] = [];
    const add = (entries: Iterable<Entry> = []): void => {
      for (const entry of entries) if (!this.#unmet(entry, given)) found.push(entry.rule);
    };
    add(this.#others);
    for (const [argument, { all, byText }] of this.#groups) {
      const values = given(argument);
      // An allow needs every value, so the first picks the rules to try.
      if (this.#effect === "allow") add(byText.get(values[0]));
      else if (values.some((value) => value !== MISSING && typeof value !== "string")) add(all);
      else add(new Set([...new Set(values)].flatMap((value) => byText.get(value) ?? [])));
    }
    return found;
  }

  /** The first condition of a rule that a call does not meet. */
  #unmet(entry: Entry, given: Arguments): Condition | undefined {
    const { when = [] } = entry.rule;
    entry.tests ??= when.map((condition) => compileCondition(condition, this.#effect));
    return when.find(({ argument }, at) => !entry.tests?.[at]?.(given(argument)));
  }
}
