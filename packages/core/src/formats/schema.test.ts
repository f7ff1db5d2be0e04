import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import shipped from "../../persona.schema.json" with { type: "json" };
import { generateJsonSchema } from "../../test/json-schema.js";
import { PersonaError } from "../diagnostics.js";
import { splitFrontmatter } from "./frontmatter.js";
import { parsePersona } from "./load-persona.js";

const validate = new Ajv().compile(shipped);
const fits = (text) => validate(splitFrontmatter(text, "a.md", []).keys.value);
const persona = (keys) => `---\n${keys}\n---\nWork.\n`;

test("persona.schema.json is what the parser's schema gives (update it with vitest -u)", async () => {
  const generated = `${JSON.stringify(generateJsonSchema(), null, 2)}\n`;
  await expect(generated).toMatchFileSnapshot("../../persona.schema.json");
});

test("every built-in fits", () => {
  const folder = new URL("../../../discovery/personas/", import.meta.url);
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".md"));
  expect(files.length).toBeGreaterThan(20);
  // A forge role is YAML only once its `{{keys}}` are filled.
  const textOf = (file) =>
    readFileSync(new URL(file, folder), "utf8").replace(/ \{\{[\w.]+\}\} \]/g, " x ]");
  expect(files.filter((file) => !fits(textOf(file)))).toEqual([]);
});

test.each([
  "tools: Read, Grep",
  "name: rédacteur 2\nmodel: null\nskills: null",
  "polytoken: { tools: [read], transitions: { allowed: [], confirm: true } }",
  "toolFilter: { preset: readonly, exclude: [Grep] }",
  "permissions: {}\nsandbox: { allowed_domains: [] }\ncolor: red",
  "sandbox: { writable: [a], stand_ins: { a: b }, env: { pass: A, set: { B: 1, C: true } } }",
])("both accept %j", (keys) => {
  expect(parsePersona(persona(keys)).prompt).toContain("Work.");
  expect(fits(persona(keys))).toBe(true);
});

test.each([
  "tool: [Read]",
  "allowed-tools: [Read]",
  "disalowedTools: [Bash]",
  "permission: { deny: [Bash] }",
  "deny: [Bash]",
  "permissions: { denny: [Bash] }",
  "permissions: { allow: [Read] }",
  "mew: { tool_deny: [bash] }",
  "mwe: { tools: [read] }",
  "polytoken: { transitions: { alowed: [] } }",
  "toolFilter: { preset: read-only }",
  "toolFilter: {}",
  "sandbox: { allowed_domain: [] }",
  "sandbox: {}",
  "sandbox: { env: { A: b } }",
  "permissionMode: Plan",
  "tools:",
  'name: "two\\nlines"',
])("both reject %j", (keys) => {
  expect(() => parsePersona(persona(keys))).toThrow(PersonaError);
  expect(fits(persona(keys))).toBe(false);
});
