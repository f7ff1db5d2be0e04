import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lintPersona, testPersona } from "@personakit/core";
import { afterAll, describe, expect, it } from "vitest";
import { BUILT_IN_NAMES, loadBuiltIn, RULE_SET_NAMES } from "./built-ins.js";
import { findPersona } from "./index.js";

const root = mkdtempSync(join(tmpdir(), "built-ins-"));
afterAll(() => rmSync(root, { recursive: true }));
const merged = (name) => findPersona(name, { cwd: root, root, env: { HOME: root } }).persona;

it("lists 39 names, among them every plain file", () => {
  const files = readdirSync(new URL("../personas/", import.meta.url));
  const plain = files.filter((file) => file.endsWith(".md")).map((file) => file.slice(0, -3));
  expect(new Set(BUILT_IN_NAMES).size).toBe(39);
  expect(BUILT_IN_NAMES).toEqual(expect.arrayContaining(plain));
});

it.each(["nobody", "forge/analyst", "../README", "github-builder"])("has no %s", (name) => {
  expect(loadBuiltIn(name)).toBeUndefined();
});

it.each(["navigator", "auditor", "implementer", "craftsman"])("%s needs no token", (name) => {
  expect(loadBuiltIn(name).tokenScopes).toEqual([]);
});

it.each(RULE_SET_NAMES)("the rule set %s has no prompt and no warning", (name) => {
  expect(merged(name)).toMatchObject({ prompt: "", diagnostics: [] });
});

describe.each(BUILT_IN_NAMES)("%s", (name) => {
  it("is complete and pins no host or model", () => {
    const persona = loadBuiltIn(name);
    expect(persona.name).toBe(name);
    expect(persona.description).toBeTruthy();
    expect(persona.description + persona.prompt).not.toContain("{{");
    expect([persona.adapter, persona.model]).toEqual([undefined, undefined]);
  });

  it("passes its own tests", () => {
    const results = testPersona(merged(name), { root });
    const failures = results.filter(({ passed }) => !passed);
    expect(failures.map(({ call, decision }) => `${call}: ${decision.reason}`)).toEqual([]);
    const kinds = name === "builder" ? ["allow"] : ["allow", "deny"];
    expect(new Set(results.map(({ expected }) => expected))).toEqual(new Set(kinds));
  });

  it("has no lint errors", () => {
    const diagnostics = lintPersona(merged(name), { root });
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  });
});
