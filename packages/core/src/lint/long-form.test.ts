import { expect, test } from "vitest";
import { makeProject, personaOf } from "../../test/project.js";
import { extendPersona, lintPersona, parsePersona } from "../index.js";

const root = makeProject({ files: ["src/a.ts"] });
const codes = (keys) => lintPersona(personaOf(keys), { root }).map(({ code }) => code);
const may = (allowed_tools, deny = [], ask = []) => ({ permissions: { allowed_tools, deny, ask } });
const PAY = "mcp__pay__send";
const pay = (when, more) => ({ rule: PAY, when, ...more });
const but = (rule, ...except) => ({ rule, except });

test.each([
  may([pay({ to: "a" }), pay({ to: "b" })]),
  may([pay({ n: { maximum: 100 } })]),
  may([pay({ n: { maximum: 10 } }), pay({ n: { maximum: 100 } }, { max_calls: 1 })]),
  may([pay({ to: "a" }), { rule: PAY, max_calls: 1 }]),
  may([PAY], [pay({ to: "a" }), pay({ to: "b" })]),
  may([pay({ to: ["a", "b"] })], [pay({ to: "a" })]),
  may(["Read(.env.example)"], [but("Read(.env*)", ".env.example")]),
  may(["Read"], [but("Read(.env*)", ".env.example"), but("Read(*.example)", ".env.example")]),
  may(["Write(docs/**)"], [but("Write", "docs/**")]),
  may(["Read(src/**)"], [{ rule: "Read(**)", when: { limit: { minimum: 500 } } }]),
  may([{ rule: "Read", when: { limit: { maximum: 9 } } }, "Read(src/**)"]),
  may([but("Write", "src/**"), "Write(src/generated/**)"]),
  may(["Bash(rm *)"], [but("Bash(rm *)", "dist/**")]),
  may(["WebFetch"], [but("WebFetch(domain:a.test)", "a.test")]),
  may(["mcp__pay", pay({ to: "a" })], ["Write"]),
  may([{ rule: "WebFetch(domain:a.test)", when: { url: { pattern: "https://a.test/docs/.*" } } }]),
  { tools: [PAY], ...may([pay({ to: "a" })]) },
])("says nothing of %j", (keys) => {
  expect(codes(keys)).toEqual([]);
});

test.each([
  ["idle-limit", may([PAY, pay({ to: "a" })])],
  ["idle-limit", may(["mcp__pay", pay({ to: "a" })])],
  ["idle-limit", may(["*", { rule: PAY, max_calls: 1 }])],
  ["idle-limit", may([pay({ n: { maximum: 500 } }), pay({ n: { maximum: 100 } })])],
  ["idle-limit", may([pay({ to: "a" }), pay({ to: "a" }, { max_calls: 2 })])],
  ["idle-limit", may(["Bash(git *)", { rule: "Bash(git tag *)", max_calls: 1 }])],
  ["idle-limit", may(["Read", but("Read", "secrets/**")])],
  ["idle-limit", may(["Write(src/**)", but("Write", "src/db/**")])],
  ["idle-exception", may([but("Write(src/**)", "generated/**")])],
  ["idle-exception", may([but("Write(src/**)", "src")])],
  ["idle-exception", may(["Read"], [but("Read(secrets/**)", "public/**")])],
  ["idle-exception", may(["Read"], [but("Read(secrets/**)", "**")])],
  ["idle-exception", may(["WebFetch"], [but("WebFetch(domain:a.test)", "b.test")])],
  ["idle-exception", may(["Read"], [but("Read(.env*)", ".env.example"), "Read(.e*)"])],
  ["idle-exception", may(["Bash(ls *)"], [but("Bash(rm -r *)", "dist/**"), "Bash(rm *)"])],
  ["shadowed-rule", may([pay({ n: { minimum: 200 } })], [pay({ n: { minimum: 100 } })])],
  ["shadowed-rule", may(["Write(db/old/**)"], [but("Write(db/**)", "db/new/**")])],
  ["duplicate-rule", may([pay({ to: ["a", "b"] }), pay({ to: ["b", "a"] })])],
  ["loose-condition", may(["Read"], [{ rule: "Read", when: { file_path: ".env" } }])],
  ["loose-condition", may(["Bash(ls *)"], [{ rule: "Bash", when: { command: "ls -R" } }])],
  ["loose-condition", may([{ rule: "WebFetch", when: { url: { pattern: ".*a.test.*" } } }])],
  ["unknown-argument", may(["Agent"], [{ rule: "Agent", when: { modle: "opus" } }])],
])("reports %s for %j", (code, keys) => {
  expect(codes(keys)).toEqual([code]);
});

test("a parent's allow lifts a child's limit, and its deny overrides a child's exception", () => {
  const file = (path, keys) => parsePersona(`---\n${JSON.stringify(keys)}\n---\n`, { path });
  const parent = file("base.md", may(["Read", "mcp__pay"], ["Read(.env*)"]));
  const own = may([pay({ to: "a" })], [but("Read(.env*)", ".env.example")]);
  const found = lintPersona(extendPersona(file("child.md", own), parent), { root });
  expect(found.map(({ code, file }) => `${file} ${code}`).sort()).toEqual([
    "child.md idle-exception",
    "child.md idle-limit",
  ]);
  expect(found.map(({ message }) => message).join()).toContain('"Read(.env*)" of base.md');
});
