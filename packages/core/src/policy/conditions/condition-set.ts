import type { RuleEffect } from "../../paths/path-glob.js";
import type { Condition, Rule } from "../../persona/rules/rule.js";
import { compileCondition, MISSING } from "./condition.js";

/** The values of one of a call's arguments. */
export type Arguments = (name: string) => readonly unknown[];

/** The rules that ask for one of a few texts in the same argument. */
interface Group {
  readonly all: Rule[];
  readonly byText: Map<unknown, Rule[]>;
}

/** Finds the rules whose `when` a call meets, without trying each. */
export class ConditionSet {
  readonly #effect: RuleEffect;
  readonly #groups = new Map<string, Group>();
  readonly #others: Rule[] = [];

  constructor(rules: readonly Rule[], effect: RuleEffect) {
    this.#effect = effect;
    const isText = ({ values }: Condition) => values?.every((value) => typeof value === "string");
    const label = ({ argument, values }: Condition) => `${argument}\0${values}`;
    const uses = new Map<string, number>();
    for (const condition of rules.flatMap(({ when = [] }) => when))
      uses.set(label(condition), (uses.get(label(condition)) ?? 0) + 1);
    const usesOf = (condition: Condition): number => uses.get(label(condition)) ?? 0;

    for (const rule of rules) {
      const [rarest] = rule.when?.filter(isText).sort((a, b) => usesOf(a) - usesOf(b)) ?? [];
      if (!rarest) {
        this.#others.push(rule);
        continue;
      }
      const group: Group = this.#groups.get(rarest.argument) ?? { all: [], byText: new Map() };
      this.#groups.set(rarest.argument, group);
      group.all.push(rule);
      for (const text of new Set(rarest.values))
        if (!group.byText.get(text)?.push(rule)) group.byText.set(text, [rule]);
    }
  }

  /** The rules that hold for a call. */
  holding(given: Arguments): Rule[] {
    return this.candidates(given).filter(({ when = [] }) =>
      when.every((condition) =>
        compileCondition(condition, this.#effect)(given(condition.argument)),
      ),
    );
  }

  /** The rules that the index cannot rule out, with those that it finds first. */
  candidates(given: Arguments): readonly Rule[] {
    let found = this.#others;
    for (const [argument, { all, byText }] of this.#groups) {
      const values = given(argument);
      let rules: readonly Rule[] | undefined;
      const isOdd = values.some((value) => value !== MISSING && typeof value !== "string");
      // An allow needs every value, so the first picks the rules to try.
      if (this.#effect === "allow" || (values.length === 1 && !isOdd))
        rules = byText.get(values[0]);
      else
        rules = isOdd
          ? all
          : [...new Set([...new Set(values)].flatMap((value) => byText.get(value) ?? []))];
      if (rules) found = [...rules, ...found];
    }
    return found;
  }
}
