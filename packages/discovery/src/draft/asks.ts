import { createPolicy, type Persona, type PolicyOptions, parseCall } from "@personakit/core";
import { asksForTargets, asksWithin, HARD_COMMANDS, soundsHardToUndo } from "./hard-to-undo.js";
import { commandOf, textOf } from "./merge-settings.js";
import { personaWith } from "./persona-file.js";
import { sampleCall } from "./sample-calls.js";
import type { WrittenRule } from "./types.js";

const COMMONEST = /^Bash\((?:git push|git reset|gh pr merge|gh release create|npm publish|rm )/;

/** Finds what a draft has to put under `ask`. */
export class Asks {
  readonly #place: PolicyOptions;
  readonly #listed: ReturnType<typeof createPolicy>;

  constructor(place: PolicyOptions) {
    const ask = HARD_COMMANDS.map(({ rule }) => rule).filter((rule) => typeof rule === "string");
    this.#place = place;
    this.#listed = createPolicy(personaWith({ allowed_tools: ["Bash"], ask }), place);
  }

  /** Whether all that a rule matches is hard to undo. */
  isHard(rule: WrittenRule): boolean {
    const name = commandOf(rule) ?? /^mcp__.+?__(.+)$/.exec(textOf(rule))?.[1];
    return name !== undefined && (soundsHardToUndo(name) || this.#listedAsk(rule) !== undefined);
  }

  /**
   * The asks that keep a persona's wider allows from covering what is hard to undo. `own` are the
   * allows in its file, and `families` those of them that the draft has widened.
   */
  within(
    persona: Persona,
    own: readonly WrittenRule[],
    families: readonly string[],
  ): WrittenRule[] {
    // Settings hold `rm` to the project, and their host asks before it goes further.
    const allow = persona.allow.map((list) => ({
      ...list,
      rules: list.rules.map((rule) =>
        rule.except?.every((path) => path.startsWith("!")) ? { ...rule, except: undefined } : rule,
      ),
    }));
    const { check } = createPolicy({ ...persona, allow }, this.#place);
    const isAllowed = (call: string | undefined) =>
      call !== undefined && check({ ...parseCall(call), sandboxed: true }).verdict === "allow";
    const spelt = own.filter(
      (rule) => this.isHard(rule) && isAllowed(sampleCall(rule) ?? textOf(rule)),
    );
    // `rtk git reset *` covers `rtk git reset --hard`, and an ask sees through the wrapper.
    const wrappers = new Set(
      own.map((rule) => /^(.+ )(?:git|gh|rm) /.exec(commandOf(rule) ?? "")?.[1] ?? ""),
    );
    const ownPolicy = createPolicy(personaWith({ allowed_tools: own }), this.#place);
    const covered = HARD_COMMANDS.filter(({ call }) =>
      ["", ...wrappers]
        .map((wrapper) => call.replace("(", () => `(${wrapper.replaceAll("*", "x")}`))
        .filter(isAllowed)
        // A parent with any command would otherwise bring in the whole list.
        .some(
          (each) => COMMONEST.test(each) || ownPolicy.check(parseCall(each)).verdict === "allow",
        ),
    );
    return [
      ...new Set([
        ...spelt.map((rule) => this.#listedAsk(rule) ?? rule),
        ...covered.map(({ rule }) => rule),
        ...own.flatMap((rule) => asksForTargets(commandOf(rule) ?? "")),
        ...families.flatMap((rule) => asksWithin(commandOf(rule) ?? "")),
      ]),
    ];
  }

  #listedAsk(rule: WrittenRule): string | undefined {
    const call = commandOf(rule) && sampleCall(rule);
    const decision = call ? this.#listed.check(parseCall(call)) : undefined;
    return (decision?.verdict === "ask" && decision.rule) || undefined;
  }
}
