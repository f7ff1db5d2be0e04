import { describe, expect, test } from "vitest";

/** Each line of the text is a case. `⏎` is a line break inside one. */
export function cases(title, policy, expected) {
  describe(title, () => {
    for (const [verdict, text] of Object.entries(expected)) {
      const lines = text
        .trim()
        .split("\n")
        .map((line) => line.trim().replaceAll("⏎", "\n").replaceAll("´", "`").replaceAll("§", "$"));
      test.each(lines)(`${verdict} %s`, (command) => {
        expect(policy.check({ tool: "Bash", input: { command } })).toMatchObject({ verdict });
      });
    }
  });
}
