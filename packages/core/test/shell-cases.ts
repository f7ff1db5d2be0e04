import { describe, expect, test } from "vitest";

/** The shell lines of a text, one a row. `⏎` stands for a line break, `´` for a backtick and `§` for `$`. */
export function linesOf(text) {
  return text
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll("⏎", "\n").replaceAll("´", "`").replaceAll("§", "$"));
}

/** The rule that these refusals name does not tell them apart, so a case expects them by name. */
const CAUSES = {
  "cannot be checked": /^The line cannot be checked/,
  "unknown code": /That could be any command|which no allow can match/,
  "no Write allow": /which needs a Write allow/,
  "unknown write target": /writes to a path that is known only at run time/,
  "differs in zsh": /^The shell may be zsh/,
};

function causeOf({ rule, reason }) {
  return Object.keys(CAUSES).find((cause) => CAUSES[cause].test(reason)) ?? rule;
}

/**
 * Checks shell lines, one a row. `deny` groups its lines by what must refuse them: the deciding rule,
 * or a key of `CAUSES`.
 */
export function cases(title, policy, { allow, deny = {} }) {
  const check = (command) => policy.check({ tool: "Bash", input: { command } });
  describe(title, () => {
    test.each(allow ? linesOf(allow) : [])("allows %s", (line) => {
      const { verdict, reason } = check(line);
      expect(verdict, reason).toBe("allow");
    });
    for (const [cause, text] of Object.entries(deny)) {
      test.each(linesOf(text))(`${cause}: refuses %s`, (line) => {
        const decision = check(line);
        expect([decision.verdict, causeOf(decision)], decision.reason).toEqual(["deny", cause]);
      });
    }
  });
}
