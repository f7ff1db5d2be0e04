import { describe, expect, test } from "vitest";

/** The shell lines of a text, one a row. `⏎` stands for a line break, `´` for a backtick and `§` for `$`. */
export function linesOf(text) {
  return text
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n").replaceAll("´", "`").replaceAll("§", "$"));
}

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
