import { parsePersona } from "@personakit/core";
import { formatFrontmatter } from "@personakit/host-kit/internal";
import { expect, test } from "vitest";
import { limitKeys } from "./frontmatter.js";

const personaOf = (keys) => parsePersona(formatFrontmatter(keys));
const rulesOf = ({ allow, ask, deny }) =>
  [allow[0].rules, ask, deny].map((rules) => rules.map((rule) => ({ ...rule, line: 0 })));
const when = { "a.b": [null, "1.10", 2], n: { minimum: 1, maximum: 2 }, s: { pattern: "\\d---" } };

test("every key of the long form is read back from an export", () => {
  const persona = personaOf({
    permissions: {
      allowed_tools: ["Read", { rule: "mcp__a__*", when, max_calls: 2 }],
      ask: [{ rule: "Write", except: ["docs/**"] }],
      deny: [{ rule: "Read(.env)", reason: "It is secret" }],
    },
  });
  expect(rulesOf(personaOf(limitKeys(persona)))).toEqual(rulesOf(persona));
});

test("a second list that needs the long form is a lost limit", () => {
  const persona = personaOf({ permissions: { allowed_tools: [{ rule: "mcp__a__*", when }] } });
  const allow = [...persona.allow, { ...persona.allow[0] }];
  expect(() => limitKeys({ ...persona, allow })).toThrow("more allow lists");
});
