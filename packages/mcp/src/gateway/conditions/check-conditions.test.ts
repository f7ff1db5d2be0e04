import { parsePersona } from "@personakit/core";
import { expect, test } from "vitest";
import { checkConditions } from "./check-conditions.js";

const text = { type: "string" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const inputSchema = object(
  {
    owner: text,
    count: { type: "integer" },
    state: { type: "string", anyOf: [{ const: "open" }, { enum: ["closed"] }] },
    note: { anyOf: [text, { type: "null" }] },
    labels: { type: "array", items: { enum: ["bug", "idea"] } },
    customer: { $ref: "#/$defs/customer" },
    lines: {
      type: "array",
      items: { allOf: [object({ id: text }), object({ sum: { type: "number" } })] },
    },
    extra: { type: "object" },
    headers: object({ accept: text }, { additionalProperties: text }),
    remote: { $ref: "other.json" },
    "a.b": text,
  },
  { $defs: { customer: object({ email: text, parent: { $ref: "#/$defs/customer" } }) } },
);
const TOOLS = [
  { name: "mcp__s__edit", inputSchema },
  { name: "mcp__s__ping", inputSchema: object({}) },
];

function check(when, { rule = "mcp__s__*", list = "deny" } = {}) {
  const keys = JSON.stringify({ allowed_tools: ["mcp__s"], [list]: [{ rule, when }] });
  const { diagnostics, refusals } = checkConditions(
    parsePersona(`---\npermissions: ${keys}\n---\n`),
    TOOLS,
  );
  return { diagnostics, refused: [...refusals.keys()] };
}

test.each([
  { owner: "acme", count: { maximum: 2.5 } },
  { state: ["open", "closed"], note: [null, "x"], labels: "bug" },
  { "customer.parent.parent.email": { pattern: ".*" }, "lines.sum": 1, "lines.id": "a" },
  { "extra.any.depth": true, "headers.other": "x", "remote.x": 1, "a.b": "x" },
])("%j fits", (when) => {
  expect(check(when)).toEqual({ diagnostics: [], refused: [] });
});

test.each([
  [{ onwer: "a" }, 'Did you mean "owner"?', ["mcp__s__edit"]],
  [{ "customer.emial": "a" }, 'Did you mean "customer.email"?', ["mcp__s__edit"]],
  [{ "custmer.email": "a" }, 'Did you mean "customer.email"?', ["mcp__s__edit"]],
  [{ "lines.total": 1 }, "Choose from: lines.id, lines.sum.", []],
  [{ "owner.login": "a" }, "never matches", []],
  [{ count: "3" }, "of type integer", []],
  [{ count: 1.5 }, "of type integer", []],
  [{ owner: { maximum: 3 } }, "of type string", []],
  [{ customer: "a" }, "of type object", []],
  [{ "headers.other": 1 }, "of type string", []],
  [{ state: ["open", "closd"] }, 'Did you mean "closed"?', ["mcp__s__edit"]],
  [{ labels: "question" }, "Choose from: bug, idea.", []],
])("%j in a deny is an error: %s", (when, words, refused) => {
  expect(check(when)).toMatchObject({
    diagnostics: [{ severity: "error", line: 2, message: expect.stringContaining(words) }],
    refused,
  });
});

test("a deny that names one tool refuses it for any unknown argument", () => {
  expect(check({ force: true }, { rule: "mcp__s__ping" }).refused).toEqual(["mcp__s__ping"]);
});

test("a rule for any server may be about one that is absent", () => {
  expect(check({ force: true }, { rule: "mcp__*" }).diagnostics).toEqual([]);
});

test("a mistake in an allow loses no limit, so it is a warning", () => {
  expect(check({ Owner: "a" }, { list: "allowed_tools" })).toMatchObject({
    diagnostics: [{ severity: "warning" }],
    refused: [],
  });
});
