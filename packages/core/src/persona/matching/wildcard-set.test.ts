import fc from "fast-check";
import { expect, test } from "vitest";
import { createWildcardSet } from "./wildcard-set.js";

const textOf = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 8 });

test("the index finds the same first pattern as trying each in turn", () => {
  fc.assert(
    fc.property(
      fc.array(textOf("abé*"), { maxLength: 40, size: "max" }),
      textOf("abéü"),
      (patterns, text) => {
        const expected = patterns.find((pattern) =>
          new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text),
        );
        const find = createWildcardSet(patterns, (pattern) => [pattern]);
        expect(find(text)).toBe(expected);
        // A long text makes it build the index.
        find(text.padEnd(6000, "a"));
        expect(find(text)).toBe(expected);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});
