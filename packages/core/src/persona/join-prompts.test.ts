import { expect, test } from "vitest";
import { parsePersona } from "../formats/load-persona.js";
import { extendPersona } from "./extend-persona.js";

const make = (body, keys, ...parents) => {
  const persona = parsePersona(`---\nname: a\n${keys}\n---\n${body}`);
  return parents.length > 0 ? extendPersona(persona, parents) : persona;
};
const says = (body, ...parents) => make(body, "prompt_mode: replace", ...parents);
const adds = (body, ...parents) => make(body, "prompt_mode: append", ...parents);
const rules = make("", "tools: [Read]");

test.each([
  ["alone", adds("A"), "host A"],
  ["to a parent", adds("B", says("A")), "A B"],
  ["along a chain", adds("C", adds("B", adds("A"))), "host A B C"],
  ["past a rule set", adds("A", rules), "host A"],
  ["to the last parent with a prompt", adds("C", says("A"), says("B"), rules), "B C"],
  ["a parent to the one before it", says("", says("A"), adds("B")), "A B"],
  ["a shared ancestor once", says("", adds("B", adds("A")), adds("C", adds("A"))), "host A B C"],
  ["an empty body", adds("", says("A")), "A"],
  ["an empty child of one that appends", says("", adds("A")), "host A"],
  ["nothing at all", adds("", rules), "host"],
  ["not for a child that does not say so", make("B", "", adds("A")), "B"],
])("appends: %s", (_, { prompt, promptMode }, expected) => {
  const parts = [promptMode && "host", ...prompt.split("\n\n")];
  expect(parts.filter(Boolean).join(" ")).toBe(expected);
});

test("a misspelt mode is an error, and a misspelt key a warning", () => {
  expect(() => make("A", "prompt_mode: apend")).toThrow("must be append or replace");
  expect(make("A", "promptMode: append").diagnostics[0].message).toContain("`prompt_mode`?");
});
