import { describe, expect, it } from "vitest";
import { permit } from "./project.js";

/** Checks the verdict on shell lines, given one a row, under one set of rules. */
export function judgeLines(title, { root, allow = ["Bash"], deny = [] }, expected) {
  describe(title, () => {
    for (const [verdict, rows] of Object.entries(expected)) {
      const lines = rows.trim().split(/\n\s*/);
      it.each(lines)(`${verdict}: %s`, (line) => {
        expect(permit(allow, deny, { root }).verdict(`Bash(${line})`)).toBe(verdict);
      });
    }
  });
}
