import { expect, test } from "vitest";
import { makeProject, personaOf } from "../../test/project.js";
import { advisoryLimits, lintPersona, lintPersonas, loadPersonaFiles } from "../index.js";

const root = makeProject({ files: ["src/a.ts", "docs/a.md"] });
const rules = (allowed_tools, deny = [], ask = []) => ({
  permissions: { allowed_tools, deny, ask },
});
const lint = (keys, options = {}) =>
  lintPersona(personaOf(keys, { path: `${root}/p.md` }), { root, ...options });
const domains = (...allowed_domains) => ({ sandbox: { allowed_domains } });

test.each([
  ["unknown-tool", rules(["Raed"]), "Did you mean Read?"],
  ["unknown-tool", rules(["search_nodes"]), "mcp__SERVER__search_nodes"],
  ["unknown-tool", { tools: "Read", tests: { deny: ["Wirte(a)"] } }, "Did you mean Write?"],
  ["never-matches", rules(["Bash(git log * | head *)"]), "one rule for each"],
  ["never-matches", { ...rules(["Read", "Bash(ls *)"]), tools: "Read" }, "`tools`"],
  [
    "never-matches",
    { ...rules(["WebFetch(domain:b.org)"]), ...domains("a.org") },
    "allowed_domains",
  ],
  ["never-matches", { ...rules(["WebSearch"]), ...domains() }, "allowed_domains"],
  ["never-matches", { ...rules(["Skill(b)"]), skills: ["a"] }, "`skills`"],
  ["folder-without-glob", rules(["Write(docs)"]), "Write(docs/**)"],
  ["absolute-path", rules(["Read(/src/**)"]), "Read(./src/**)"],
  ["shadowed-rule", rules(["Bash(git push origin *)"], ["Bash(git push*)"]), "git push*"],
  ["shadowed-rule", rules(["Read"], ["Bash(git push*)"], ["Bash(git push:*)"]), "git push*"],
  ["shadowed-rule", rules(["Write(lib/a.ts)"], ["Write(lib/?.ts)"]), "lib/?.ts"],
  ["shadowed-rule", rules(["Edit(src/**/*.ts)"], ["Write(src/**)"]), "Write(src/**)"],
  ["shadowed-rule", rules(["Write(docs/**)"], ["Write(*)"]), "Write(*)"],
  ["shadowed-rule", rules(["mcp__a__get"], ["mcp__a"]), "mcp__a"],
  ["shadowed-rule", rules(["WebFetch(domain:x.a.org)"], ["WebFetch(domain:a.org)"]), "a.org"],
  ["duplicate-rule", rules(["Read", "read(*)"]), "Remove one"],
  ["redundant-rule", rules(["Write", "Write(docs/**)"]), 'Remove "Write"'],
  ["deny-only", { permissions: { deny: ["Bash"] } }, "nothing is allowed"],
  ["open-door", { disallowedTools: "Write" }, "Edit, NotebookEdit, Bash"],
  ["advisory-limit", rules(["Bash"], ["Read"]), "advisory: Read."],
  ["advisory-limit", rules(["Bash(python *)", "Read(src/**)"], ["Read(.env)"]), ": Read(src/**)."],
])("%s: %j", (code, keys, text) => {
  expect(lint(keys)).toMatchObject([
    {
      code,
      file: `${root}/p.md`,
      line: expect.any(Number),
      message: expect.stringContaining(text),
    },
  ]);
});

test.each([
  rules(
    ["Read", "Glob", "Grep", "Bash(git log*)", "Bash(git status*)"],
    ["Write(*)", "Edit(*)", "Bash(git commit*)", "Bash(git push*)"],
  ),
  rules(["Read", "Grep", "Bash(go vet*)", "Bash(npm audit*)"], ["Write(*)", "Edit(*)"]),
  rules(["Read", "Write", "Bash"]),
  rules(["mcp__any__thing", "get_*"], ["delete_entities"]),
  rules(["Write", "Write(.git/hooks/*)", "Write(personas/**)", "Write(wave.yaml)"]),
  rules(["Bash(git *)", "Bash(git fetch && git status)"], ["Bash(git push *)"]),
  rules(["Write(src/**)", "Read(/tmp/**)", "Edit(docs/)"], ["Write(src/*.ts)", "Read(src/**)"]),
  rules(["Edit"], ["Write"]),
  rules(["Write(lib/?.ts)"], ["Write(lib/????????.ts)"]),
  rules(["Write(lib/*.ts)"], ["Write(lib/[!a]*.ts)"]),
  rules(["Write(a/**/x.ts)"], ["Write(a/{x.ts,*/x.ts,*/*/*/**/x.ts})"]),
  rules(["Read"], ["Bash(yarn test *)"], ["Bash(yarn test:*)"]),
  rules(["Write"], ["Edit"], ["Edit(src/**)"]),
  rules(["Write", "Write(/opt/**)"]),
  { ...rules(["WebFetch(domain:*.a.org)"]), ...domains("docs.*") },
  { ...rules(["WebFetch(domain:*.a.org)"]), ...domains("docs.a.org") },
  { tools: "Read, Grep", disallowedTools: "Write" },
  { extends: "parent", disallowedTools: "Write", permissions: { deny: ["Read(.env)"] } },
])("finds nothing in %j", (keys) => {
  expect(lint(keys)).toEqual([]);
});

test("a deny that misses the project's folder is an error", () => {
  expect(lint(rules(["Read"], ["Read(/docs/**)"]))).toMatchObject([{ severity: "error" }]);
});

test("a host's own tools are known, and suggested", () => {
  expect(lint(rules(["deploy", "deplyo"]), { tools: ["deploy"] })).toMatchObject([
    { message: expect.stringContaining("Did you mean deploy?") },
  ]);
});

const advisory = (keys) => advisoryLimits(personaOf(keys), { root });

test.each([
  "Bash",
  "*",
  "Bash(python3 *)",
  "Bash(node*)",
  "Bash(npm *)",
  "Bash(npm run build:*)",
  "Bash(make)",
  'Bash(python3 -c "print(1)")',
  "Bash(bash *)",
  "Bash(./gradlew *)",
  "Bash(go test ./...)",
  "Bash(uv run *)",
  "Monitor",
])("%s runs unseen code", (text) => {
  expect(advisory(rules(["Bash(ls *)", text], ["Read(.env)"]))).toMatchObject([
    { kind: "read", limit: "Read(.env)", through: { text }, needsApproval: false },
  ]);
});

test.each([
  "Bash(git *)",
  "Bash(node --version)",
  "Bash(npm ls *)",
  "Bash(grep python *)",
  "Bash(perl *)",
])("%s runs none", (text) => {
  expect(advisory(rules([text], ["Read(.env)", "Bash(perl *)"]))).toEqual([]);
});

test.each([
  "Bash(eslint *)",
  "Bash(terraform plan*)",
  "Bash(/opt/tools/check)",
  "Bash(ls*)",
  "Bash(awk -f report.awk *)",
  "Bash(pnpm typecheck)",
  "Bash(cargo doc *)",
  "Bash(find * -exec shellcheck *)",
  "Bash(cd web && eslint .)",
])("%s may run unseen code, which hosts are told and lint is not", (text) => {
  const keys = rules(["Bash(cat *)", text], ["Read(.env)"]);
  expect(advisory(keys)).toMatchObject([{ through: { text }, certain: false }]);
  const unheld = rules(["Read(src/**)", text]);
  expect(lint(unheld).filter(({ code }) => code === "advisory-limit")).toEqual([]);
});

test("code that needs approval is reported to hosts, but not by lint", () => {
  const keys = rules(["Write(docs/**)"], [], ["Bash(npm test*)"]);
  expect(advisory(keys)).toContainEqual(
    expect.objectContaining({ kind: "write", needsApproval: true }),
  );
  expect(lint(keys)).toEqual([]);
});

test("a folder gives its personas and manifests, and nothing else", () => {
  const typo = "---\ntools: Raed\n---\nHi";
  const folder = makeProject({
    files: {
      "README.md": "# Hello",
      "a/PERSONA.md": typo,
      "b.md": "---\ntool_deny: Bash\n---\n",
      "node_modules/x/PERSONA.md": typo,
      ".git/PERSONA.md": typo,
      "s/SKILL.md": "---\nallowed-tools: Read\n---\n",
      "wave.yaml": "personas:\n  a:\n    tools: Raed\n  b:\n    tools: Gerp\n",
    },
    links: { loop: "." },
  });
  const found = lintPersonas(loadPersonaFiles([folder], { root: folder }));
  expect(
    found.map(({ file, line, code }) => `${file.slice(folder.length)}:${line} ${code}`),
  ).toEqual([
    "/a/PERSONA.md:2 unknown-tool",
    "/b.md:2 unknown-key",
    "/wave.yaml:3 unknown-tool",
    "/wave.yaml:5 unknown-tool",
  ]);
});
