import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allowed, errorOf, folderWith, markdown, texts } from "../../test/persona-files.js";
import { LIMITS, loadPersona, loadPersonas, PersonaError, parsePersona } from "../index.js";

const COMBINED = `name: reviewer
description: Révise a change
extends: navigator
model: sonnet
template: true
permissions:
  allowed_tools: [Read, Grep, "Bash(git diff*)"]
  ask: ["Bash(npm test*)"]
  deny:
    - "Read(**/.env*)"
sandbox: { allowed_domains: [Example.com] }
token_scopes: ["pulls:write"]
tests:
  deny: ["Read(.env)"]`;

describe("a Markdown persona", () => {
  test("has every key of the combined spelling, with lines, frozen", () => {
    const persona = parsePersona(markdown(COMBINED), { path: "/p/PERSONA.md" });
    expect(persona).toMatchObject({
      name: "reviewer",
      extends: "navigator",
      model: "sonnet",
      template: true,
      ask: [{ text: "Bash(npm test*)", line: 9 }],
      deny: [{ text: "Read(**/.env*)", file: "/p/PERSONA.md", line: 11 }],
      allowedDomains: ["example.com"],
      tokenScopes: ["pulls:write"],
      tests: [{ call: "Read(.env)", expected: "deny", line: expect.any(Number) }],
      files: ["/p/PERSONA.md"],
      diagnostics: [],
    });
    expect(allowed(persona)).toEqual([["Read", "Grep", "Bash(git diff*)"]]);
    expect(() => persona.deny.pop()).toThrow(TypeError);
  });

  test.each([
    ["a BOM", (text) => `\uFEFF${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["trailing spaces", (text) => text.replaceAll("\n", "  \n")],
  ])("is the same with %s", (_, save) => {
    const root = folderWith({ "a.md": save(markdown(COMBINED)) });
    const path = `${root}/a.md`;
    expect(loadPersona(path)).toEqual(parsePersona(markdown(COMBINED), { path }));
  });

  test("may follow blank lines, which count", () => {
    expect(parsePersona(`\n \n${markdown("tools: Read")}`).allow[0].rules).toMatchObject([
      { text: "Read", line: 4 },
    ]);
  });

  test("must pass every block, and scoped entries of name lists are denies", () => {
    const persona = parsePersona(
      markdown(
        "tools: Glob, Read\ndisallowedTools: Write, Read(.env)\nmew:\n  tools: [Glob, Read]",
      ),
    );
    expect(allowed(persona)).toEqual([
      ["Glob", "Read"],
      ["Glob", "Read"],
    ]);
    expect([texts(persona.remove), texts(persona.deny)]).toEqual([["Write"], ["Read(.env)"]]);
  });

  test("keeps several patterns in one bracket together, and warns", () => {
    const persona = parsePersona(markdown("tools: Grep, Bash(ls:*, pwd)"));
    expect(allowed(persona)).toEqual([["Grep", "Bash(ls:*, pwd)"]]);
    expect(persona.diagnostics).toMatchObject([{ code: "suspect-rule", line: 2 }]);
  });

  test.each([
    ["", [[]], ["deny-only"]],
    ["\nextends: builder", [], []],
    ["\ntools: Read", [["Read"]], []],
    ["\ntoolFilter: { preset: all }", [], []],
  ])("with only denies and %j", (rest, lists, warnings) => {
    const persona = parsePersona(markdown(`permissions:\n  deny: [Bash]${rest}`));
    expect(allowed(persona)).toEqual(lists);
    expect(persona.diagnostics.map(({ code }) => code)).toEqual(warnings);
  });

  test("is read-only in plan mode, and pins no model with inherit", () => {
    const persona = parsePersona(markdown("permissionMode: plan\nmodel: inherit"));
    expect(persona.allow).toEqual([{ key: "permissionMode", rules: [], readOnly: true }]);
    expect(persona.model).toBeUndefined();
  });

  test.each([
    ["/p/.claude/agents/team/a.md", "a", undefined],
    ["/p/agents/a.md", "a", ["pdf"]],
    ["/p/.github/agents/a.md", "a", ["pdf"]],
    ["/agents/p/personas/a.md", "a", ["pdf"]],
    ["/p/agents/scout/PERSONA.md", "scout", ["pdf"]],
  ])("at %s is named %s and limited to the skills %j", (path, name, skills) => {
    expect(parsePersona(markdown("skills: [pdf]"), { path })).toMatchObject({ name, skills });
  });

  test("keeps harmless keys and rules in its body", () => {
    const body = "One.\n\n---\n\ntools: are listed above";
    const persona = parsePersona(markdown("goals: [a]\nmew:\n  color: red", body));
    expect(persona.metadata).toEqual({ goals: ["a"], color: "red" });
    expect(persona.prompt).toBe(body);
  });

  test.each([
    "Checks two things: style and tests",
    "Triage. Examples:\\n<example>user: hi</example>",
    'Triage. Examples:\n<example>\nContext: a bug\nuser: "hi"\nassistant: ok: done\n</example>',
  ])("loads with the unquoted description %j", (description) => {
    const persona = parsePersona(markdown(`name: a\ndescription: ${description}\ntools: Read`));
    expect(persona.description).toBe(description);
    expect(persona.allow[0].rules).toMatchObject([{ line: 3 + description.split("\n").length }]);
    expect(persona.diagnostics).toMatchObject([{ code: "unquoted-description", line: 3 }]);
  });
});

describe("bad input is an error that names the place", () => {
  const fails = (text, code, line, fix) => {
    const error = errorOf(() => parsePersona(text, { path: "a.md" }));
    expect(error).toMatchObject({ code, file: "a.md", line });
    expect(error.message).toContain(fix);
  };

  test.each([
    ["tools: [Read", "invalid-yaml", 2, "quotes"],
    ["tools: *all", "invalid-yaml", 2, '"*"'],
    ["tools: Read\ntools: Bash", "invalid-yaml", 3, "once"],
    ["a: &a [Read]\ntools: *a", "invalid-yaml", 3, "Aliases"],
    ["name: a\n...\ntools: Read", "invalid-yaml", 4, "second"],
    ["<<: { tools: [] }", "unknown-key", 2, "not supported"],
    ["__proto__: { tools: [] }", "unknown-key", 2, "not supported"],
    ["mew:\n  tool_deny: [bash]", "unknown-key", 3, "`tools_deny`"],
    ["toolfilter: { preset: none }", "unknown-key", 2, "`toolFilter`"],
    ["Tools: Read", "unknown-key", 2, "`tools`"],
    ["allowed-tools: Read", "unknown-key", 2, "`allowed_tools:` indented under `permissions:`"],
    ["permission: { bash: deny }", "unknown-key", 2, "`permissions`"],
    ["excludeTools: [Bash]", "unknown-key", 2, "`deny`"],
    ["readonly: true", "unknown-key", 2, "`permissions:`"],
    ["extend: navigator", "unknown-key", 2, "`extends`"],
    ["permissions:\n  allow: [Read]", "unknown-key", 3, "allowed_tools"],
    ["preset: readonly", "misplaced-key", 2, "under `toolFilter:`"],
    ["mwe:\n  tools: [read]", "unknown-key", 2, "`mew`"],
    ["config:\n  tools: [read]", "misplaced-key", 3, "inside `config`"],
    ["description: a tools: Read, Grep", "misplaced-key", 2, "description"],
    ["mew:\n  permissions: { deny: [Bash] }", "misplaced-key", 3, "top level"],
    ["tests:\n  permissions: { deny: [Bash] }", "misplaced-key", 3, "top level"],
    ["prompt: |\n  Hello\n  toolFilter:\n    preset: none", "misplaced-key", 4, "top level"],
    ["description: a\n  tools: Read", "misplaced-key", 3, "description"],
    ["description: a: b\nTools: Read", "misplaced-key", 3, "description"],
    ["description: a: b\ntools Read", "misplaced-key", 3, "description"],
    ["description: a: b\nallowed tools: Read", "misplaced-key", 3, "description"],
    ["description: a: b\nconfig: { tools: [] }", "misplaced-key", 3, "description"],
    ["tools:", "invalid-value", 2, "[] for none"],
    ['tools: " "', "invalid-value", 2, "[] for none"],
    ["tools: { bash: false }", "invalid-value", 2, "a list"],
    ["tools:\n  - Read\n  - Bash(a: b)", "invalid-value", 4, "quotes"],
    ["permissions:", "invalid-value", 2, "Indent"],
    ["permissions:\n  - { action: shell }", "invalid-value", 2, "allowed_tools"],
    ["toolFilter: {}", "invalid-value", 2, "preset"],
    ["toolFilter: { preset: read-only }", "invalid-value", 2, "readonly"],
    ["sandbox: {}", "invalid-value", 2, "allowed_domains"],
    ["permissionMode: Plan", "invalid-value", 2, "plan"],
    ["extends:", "invalid-value", 2, "a name"],
    ["- tools", "invalid-value", 2, "key: value"],
    ["sandbox: { allowed_domains: [a b] }", "invalid-domain", 2, "example.com"],
    ["disallowedTools: [Bash(a, b)]", "invalid-rule", 2, "quotes"],
    ["disallowedTools:\n  - Bash(echo #x)", "invalid-rule", 3, "quotes"],
    ["disallowedTools:\n  - Bash(a)\n    - Bash(b)", "invalid-rule", 3, "own entry"],
  ])("%j", (keys, code, line, fix) => fails(markdown(keys), code, line, fix));

  test.each([
    ["---js\n{ a: (globalThis.ran = true) }\n---\n", "bad-fence", 1],
    ["--- JavaScript\n{ a: (globalThis.ran = true) }\n---\n", "bad-fence", 1],
    ["—\ntools: Read\n—\n", "bad-fence", 1],
    ["----\ntools: Read\n----\n", "bad-fence", 1],
    ['+++\ntools = ["Read"]\n+++\n', "bad-fence", 1],
    ["---\nname: a\n---x\ntools: Read\n---\n", "bad-fence", 3],
    ["---\ntools: Read\n", "unclosed-fence", 1],
    ["# Title\n---\ntools: Read\n---\n", "misplaced-frontmatter", 3],
    ["name: a\ntools: Read\n---\n", "misplaced-frontmatter", 2],
    ["---\nname: a\n---\ntools: Read\n---\n", "misplaced-key", 4],
  ])("%j", (text, code, line) => {
    fails(text, code, line, "---");
    expect(globalThis.ran).toBeUndefined();
  });

  test.each([
    ["bad-encoding", Buffer.from(`\uFEFF${markdown("tools: Read")}`, "utf16le")],
    ["bad-encoding", Buffer.from(markdown("tools: Read"), "utf16le")],
    ["empty-file", "\n"],
    ["file-too-large", "a".repeat(LIMITS.personaBytes + 1)],
    ["too-many-rules", markdown(`tools: ${"a,".repeat(LIMITS.rules + 1)}`)],
    ["invalid-yaml", markdown(`a: ${"[".repeat(200)}${"]".repeat(200)}`)],
  ])("a file: %s", (code, content) => {
    const path = `${folderWith({ "a.md": content })}/a.md`;
    expect(errorOf(() => loadPersona(path))).toMatchObject({ code, file: path });
  });

  test.each([
    "name: a\ntools: Read",
    "description: Use when: needed\ntools: Read",
    "description: a\nmew:\n  tools: [read]",
    "prompt: a\ntoolFilter:\n  preset: none",
    "description: >\n  a\npermissions:\n  allowed_tools: [Read]",
  ])("no slip of one character lifts the limit of %j", (keys) => {
    const text = markdown(keys);
    const slip = fc.tuple(fc.nat(text.length), fc.nat(1), fc.constantFrom("", ...' \n\t-:x"'));
    const property = fc.property(slip, ([at, removed, added]) => {
      const damaged = text.slice(0, at) + added + text.slice(at + removed);
      try {
        expect(parsePersona(damaged).allow, damaged).not.toEqual([]);
      } catch (error) {
        if (!(error instanceof PersonaError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe("loadPersonas", () => {
  test.each([
    ["personas/README.md", "# Personas\n```\n---\ntools: Read\n---\n```\n", []],
    ["personas/alice.md", markdown("name: Alice\nage: 41"), []],
    ["personas/analyst.md", markdown("prompt: Analyse."), ["analyst"]],
    [".claude/agents/a.md", markdown("name: scout"), ["scout"]],
    ["docs/agents/a.md", markdown("name: scout"), []],
    ["docs/agents/a.md", markdown("name: scout\ntools: [read]"), ["scout"]],
    ["personas/plain/PERSONA.md", "Be brief.", ["plain"]],
  ])("tells whether %s is a persona", (path, text, names) => {
    const loaded = loadPersonas(`${folderWith({ [path]: text })}/${path}`, { skipOrdinary: true });
    expect(loaded.personas.map(({ name }) => name)).toEqual(names);
    expect(loaded.broken).toEqual([]);
  });

  test.each(["name: scout\ntools: [", "name: scout\ntool: Read"])("names the broken %j", (keys) => {
    const path = `${folderWith({ "a.md": markdown(keys) })}/a.md`;
    expect(loadPersonas(path, { skipOrdinary: true })).toMatchObject({
      personas: [],
      broken: ["scout"],
      diagnostics: [{ severity: "error", file: path }],
    });
  });
});
