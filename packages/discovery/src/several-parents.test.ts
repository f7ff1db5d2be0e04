import {
  createPolicy,
  extendPersona,
  parseCall,
  parsePersona,
  testPersona,
} from "@personakit/core";
import { expect, test } from "vitest";
import { md, tools, world } from "../test/world.js";

const rules = (keys) => md(keys, "");
const project = (files) =>
  world(
    Object.fromEntries(
      Object.entries(files).map(([name, text]) => [`app/personas/${name}.md`, text]),
    ),
  );
const verdicts = ({ persona }, ...calls) =>
  calls.map((call) => createPolicy(persona).check(parseCall(call)).verdict).join();
const codes = ({ persona }) => persona.diagnostics.map(({ code }) => code);
const NO_KEYS = rules('permissions: { deny: ["Read(*.key)"] }');

test("two parents may share a grandparent, and the later one's keys win", () => {
  const found = project({
    base: rules('permissions: { allowed_tools: [Read], deny: ["Read(*.key)"] }'),
    a: md("extends: base\nmodel: one\ntemperature: 1\npermissions: { allowed_tools: [Grep] }", "A"),
    b: md("extends: base\nmodel: two\npermissions: { allowed_tools: [Glob] }", "B"),
    child: md("extends: [a, b, base]", ""),
  }).find("child");
  expect(tools(found)).toEqual(["Read", "Grep", "Glob"]);
  expect(found.persona).toMatchObject({ model: "two", temperature: 1, prompt: "B" });
  expect(found.persona.deny).toHaveLength(1);
  expect(verdicts(found, "Read(a.key)", "Read(a)", "Write(a)")).toBe("deny,allow,deny");
});

test.each(["[a, b, open]", "[open, b, a]"])("%s keeps the limits of each", (parents) => {
  const limits = (hosts, skills, confirm) =>
    md(
      `sandbox: { allowed_domains: ${hosts} }\nskills: ${skills}\nmew: { transitions: { allowed: ${skills}, confirm: ${confirm} } }`,
    );
  const { find } = project({
    a: limits('["*.a.dev", b.dev]', "[x, y]", true),
    b: limits("[api.a.dev, c.dev]", "[y, z]", false),
    open: md("model: one"),
    child: md(`extends: ${parents}`),
    chooser: md(`extends: ${parents}\nsandbox: { allowed_domains: [c.dev] }`),
  });
  expect(find("child").persona).toMatchObject({
    allowedDomains: ["api.a.dev"],
    skills: ["y"],
    transitions: { allowed: ["y"], confirm: true },
  });
  expect(codes(find("child"))).toEqual(Array(3).fill("parents-differ"));
  expect(find("chooser").persona.allowedDomains).toEqual(["c.dev"]);
  expect(codes(find("chooser"))).toHaveLength(2);
});

test.each([
  ["name: child", "deny,allow,allow", []],
  ["tools: [Read]", "deny,allow,deny", []],
  ["permissions: { deny: [WebFetch] }", "deny,deny,deny", ["deny-only"]],
])("a rule set of denies leaves the tools of %s as they were", (keys, expected, warnings) => {
  const child = md(`extends: more\n${keys}`);
  const more = rules('extends: [keys]\npermissions: { deny: ["Read(*.pem)"] }');
  const found = project({ keys: NO_KEYS, more, child }).find("child");
  expect(verdicts(found, "Read(a.key)", "Read(a)", "Write(a)")).toBe(expected);
  expect(codes(found)).toEqual(warnings);
});

test("a manifest's persona keeps its adapter's defaults beside a rule set of denies", () => {
  const found = world({
    "app/personas/keys.md": NO_KEYS,
    "app/wave.yaml": `adapters: { claude: { default_permissions: { allowed_tools: [Read] } } }
personas: { child: { adapter: claude, extends: [keys] } }`,
  }).find("child");
  expect(verdicts(found, "Read(a.key)", "Read(a)", "Write(a)")).toBe("deny,allow,deny");
});

test("a rule set of denies allows nothing alone, and is tested as a parent", () => {
  const keys = NO_KEYS.replace("\n---", '\ntests: { allow: ["Read(a)"], deny: ["Read(a.key)"] }$&');
  const found = project({ keys }).find("keys");
  expect(verdicts(found, "Read(a)")).toBe("deny");
  expect(testPersona(found.persona).map(({ passed }) => passed)).toEqual([true, true]);
});

test.each([
  ["[navigator, navigater]", "unknown-parent", "Did you mean"],
  ["[navigator, other]", "extends-cycle", "child → other → child"],
  ["[]", "invalid-value", "a list of names"],
  ["[navigator, 3]", "invalid-value", "a name"],
])("extends: %s is an error at its line", (parents, code, cure) => {
  const { find } = project({
    child: md(`model: one\nextends: ${parents}`),
    other: md("extends: child"),
  });
  expect(() => find("child")).toThrow(
    expect.objectContaining({
      diagnostics: [
        expect.objectContaining({ code, line: 3, message: expect.stringContaining(cure) }),
      ],
    }),
  );
});

test("in code, one parent is a string, and no parent can be left out", () => {
  expect(parsePersona(md("name: a\nextends: [b]")).extends).toBe("b");
  const child = parsePersona(md("name: a\nextends: [b, c]"));
  expect(() => extendPersona(child, parsePersona(md("name: b")))).toThrow("a list of all");
});
