import { expect, test } from "vitest";
import { makeProject } from "../../test/project.js";
import { diffAccess, extendPersona, hasLimits, lintPersona, parsePersona } from "../index.js";

const parse = (keys) => parsePersona(`---\nname: p\n${keys}\n---\nWork.\n`, { path: "p.md" });
const SHELL = 'permissions: { allowed_tools: [Read, Bash], deny: ["Read(*.env)"] }';

test("every key is read, and a number keeps its spelling", () => {
  const persona = parse(`sandbox:
  writable: [package.json, "a,b.txt"]
  readable: ~/.npmrc
  stand_ins: { .env: .env.test }
  env:
    pass: [DATABASE_URL, "PG*"]
    set: { PYTHON: 3.10, PORT: 0080, CI: true, EMPTY: "", deny: x }`);
  expect(persona.sandbox).toMatchObject({
    writable: ["package.json", "a,b.txt"],
    readable: ["~/.npmrc"],
    standIns: { ".env": ".env.test" },
    env: {
      pass: ["DATABASE_URL", "PG*"],
      set: { PYTHON: "3.10", PORT: "0080", CI: "true", EMPTY: "", deny: "x" },
    },
  });
  expect(hasLimits(persona)).toBe(false);
  expect(parse("sandbox: { allowed_domains: [] }").sandbox).toBeUndefined();
});

test.each([
  ["writable: [$HOME/x]", "Variables are not expanded"],
  ['writable: ["!src"]', "List only the paths to open"],
  ['writable: ["Write(dist/**)"]', "Write just the path: dist/**"],
  ["readable: [~]", "Put ~ alone"],
  ["writeable: [a]", "Did you mean `writable`?"],
  ["stand-ins: { a: b }", "Did you mean `stand_ins`?"],
  ["stand_ins: [.env]", "must be a block"],
  ['stand_ins: { ".env*": b }', "Name one file"],
  ["pass: [A]", "Indent it under `env:`"],
  ["env: { NODE_ENV: test }", "under `set:`"],
  ["env: { pass: [A=1] }", "under `sandbox.env.set`"],
  ["env: { pass: [$A] }", "starts with no digit or $"],
  ["env: { set: { A-B: 1 } }", "only letters, digits and _"],
  ["env: { set: { A: } }", 'Write "" for an empty value'],
  ['allowed_domains: ["example.com:443"]', "Only this machine takes a port"],
  ['allowed_domains: ["localhost:70000"]', "is not a host name"],
])("sandbox.%s is an error on its line", (line, cure) => {
  const diagnostics = [
    expect.objectContaining({ line: 4, message: expect.stringContaining(cure) }),
  ];
  expect(() => parse(`sandbox:\n  ${line}`)).toThrow(expect.objectContaining({ diagnostics }));
});

test("a key outside sandbox is pointed out, and other metadata is not", () => {
  for (const line of ["writable: [a]", "env: { pass: [A] }"])
    expect(parse(line).diagnostics[0].message).toContain("directly under `sandbox:`");
  expect(parse("env: production").diagnostics).toEqual([]);
});

test("each key of a child replaces that key of its parent", () => {
  const parent = parse(
    "sandbox: { allowed_domains: [], writable: [a], readable: [b], env: { pass: [A], set: { B: 1 } } }",
  );
  const merged = extendPersona(parse("sandbox: { writable: [], env: { set: { C: 2 } } }"), parent);
  expect(merged.allowedDomains).toEqual([]);
  expect(merged.sandbox).toMatchObject({ writable: [], readable: ["b"] });
  expect(merged.sandbox.env).toEqual({ pass: ["A"], set: { C: "2" } });
});

test.each([
  ["writable: [a]", "writable a"],
  ["readable: [~/.npmrc]", "readable ~/.npmrc"],
  ["stand_ins: { .env: b }", "stand_ins .env → b"],
  ["env: { pass: [A] }", "env.pass A"],
  ["env: { set: { A: 1 } }", "env.set A=1"],
])("gaining %s widens, and losing it does not", (key, subject) => {
  const [plain, opened] = [parse(SHELL), parse(`${SHELL}\nsandbox: { ${key} }`)];
  expect(diffAccess(plain, opened).changes).toEqual([
    { area: "sandbox", change: "gained", subject, widens: true },
  ]);
  expect(diffAccess(opened, plain).widens).toBe(false);
  expect(diffAccess(opened, opened).changes).toEqual([]);
});

const root = makeProject({ files: ["test.txt", "other.env"], links: { out: "../elsewhere" } });

test.each([
  [SHELL, "writable: [a], stand_ins: { .env: test.txt }, env: { set: { A: b } }", undefined],
  [SHELL, "stand_ins: { .env: missing }", /^error invalid-stand-in .*no such file/],
  [SHELL, "stand_ins: { .env: out }", /^error invalid-stand-in .*outside the project/],
  [SHELL, "stand_ins: { .env: other.env }", /^error invalid-stand-in .*denied by Read/],
  [SHELL, "stand_ins: { a.txt: test.txt }", /^warning idle-sandbox-key .*needs no stand-in/],
  [SHELL, 'env: { set: { PATH: "bin:$PATH" } }', /^warning unexpanded-variable/],
  ["", "writable: [a]", /^warning idle-sandbox-key .*no limit/],
  ["tools: [Read]", "env: { set: { A: b } }", /^warning idle-sandbox-key .*only commands/],
  ['tools: ["Bash(pwd)"]', "readable: [a]", /^warning idle-sandbox-key .*needs the sandbox/],
  ["extends: base", "writable: [a]", undefined],
])("lint of %s with %s", (limits, keys, expected) => {
  const found = lintPersona(parse(`${limits}\nsandbox: { ${keys} }`), { root }).map(
    ({ severity, code, message, line }) => [`${severity} ${code} ${message}`, line],
  );
  expect(found).toEqual(expected ? [[expect.stringMatching(expected), 4]] : []);
});
