import { expect, test } from "vitest";
import { parsePersona } from "../formats/load-persona.js";
import { Switcher } from "./switcher.js";

const persona = (name, mew) => parsePersona(`---\nname: ${name}\nmew: ${mew}\n---\nHello\n`);
const reader = persona("reader", "{ tools: [read], model: haiku }");
const writer = persona("writer", "{ tools: [read, write, grep] }");
const starting = (transitions) =>
  new Switcher({
    active: persona("start", `{ tools: [read, grep], transitions: ${transitions} }`),
  });

test("only a confirmed proposal changes the persona", () => {
  const switcher = new Switcher({ active: reader });
  switcher.decline(switcher.propose(writer));
  const proposal = switcher.propose(writer);
  expect(switcher.active).toBe(reader);
  expect(proposal).toMatchObject({ needsPerson: true, diff: { widens: true } });
  switcher.confirm(proposal);
  expect(switcher.active).toBe(writer);
});

test.each([
  ["declined", (switcher, proposal) => switcher.decline(proposal)],
  ["confirmed", (switcher, proposal) => switcher.confirm(proposal)],
  ["replaced", (switcher) => switcher.propose(reader)],
  ["cleared", (switcher) => switcher.clear()],
])("a proposal that was %s cannot be confirmed", (_, spoil) => {
  const switcher = new Switcher({ active: reader });
  const proposal = switcher.propose(writer);
  spoil(switcher, proposal);
  expect(() => switcher.confirm(proposal)).toThrow("no longer open");
});

test("clearing returns to no persona, or to the given default", () => {
  const plain = new Switcher({ active: reader });
  plain.clear();
  expect(plain.active).toBeUndefined();
  const chosen = new Switcher({ active: reader, default: writer });
  chosen.clear();
  expect(chosen.active).toBe(writer);
});

test.each(["[]", "[reader]"])("transitions to %s bind a model and not a person", (allowed) => {
  const switcher = starting(`{ allowed: ${allowed} }`);
  expect(() => switcher.propose(writer, "model")).toThrow("Only the user can switch to writer");
  expect(switcher.propose(writer).to).toBe(writer);
});

test.each([
  ["{ confirm: false }", reader, false],
  ["{ confirm: false }", writer, true],
  ["{ confirm: true }", reader, true],
  ["{ allowed: [reader] }", reader, true],
])("whether a model's switch needs a person: %s, case %#", (transitions, to, needsPerson) => {
  expect(starting(transitions).propose(to, "model").needsPerson).toBe(needsPerson);
});

test("clearing when nothing is to be cleared hands nothing over", () => {
  const switcher = new Switcher();
  switcher.flag("PLAN.md");
  switcher.clear();
  expect(switcher.handover).toBeUndefined();
});

test("flagged files are named once after each switch", () => {
  const switcher = new Switcher({ active: reader });
  switcher.flag("PLAN.md");
  expect(switcher.handover).toBeUndefined();
  switcher.confirm(switcher.propose(writer));
  expect(switcher.handover).toContain('"PLAN.md"');
  switcher.handedOver();
  expect(switcher.handover).toBeUndefined();
  switcher.clear();
  expect(switcher.handover).toContain('"PLAN.md"');
});
