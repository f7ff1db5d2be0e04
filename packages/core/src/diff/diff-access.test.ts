import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { foreignCalls } from "../../test/foreign-calls.js";
import { createPolicy, diffAccess, extendPersona, parseCall, parsePersona } from "../index.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-diff-")));
afterAll(() => rmSync(root, { recursive: true }));

const persona = (keys) => parsePersona(`---\n${JSON.stringify({ name: "p", ...keys })}\n---\n`);
const may = (allowed_tools, more = {}) => ({ permissions: { allowed_tools, ...more } });
const diff = (from, to, options) => diffAccess(persona(from), persona(to), { root, ...options });
const hosts = (...allowed_domains) => ({ sandbox: { allowed_domains } });
const scopes = (...token_scopes) => ({ ...may(["Read"]), token_scopes });
const moves = (transitions) => ({ mew: { transitions } });
const READONLY = { toolFilter: { preset: "readonly" } };

test.each([
  ["deny Read(.env)", may(["Read"], { deny: ["Read(.env)"] }), may(["Read"])],
  [
    "deny Read(.env)",
    may(["Read"], { deny: ["Read(.env)"] }),
    may(["Read"], { ask: ["Read(.env)"] }),
  ],
  [
    "deny Read(src/**)",
    may(["Read"], { deny: ["Read(src/**)"] }),
    may(["Read"], { deny: [`Read(${basename(root)})`] }),
  ],
  ["ask Bash(rm *)", may(["Bash"], { ask: ["Bash(rm *)"] }), may(["Bash"])],
  ["deny Write", may(["Bash"], { deny: ["Write"] }), may(["Bash"])],
  ["deny *delete*", may(["mcp__db"], { deny: ["*delete*"] }), may(["mcp__db"])],
  ["allow Write(docs/**)", may(["Write(docs/*)"]), may(["Write(docs/**)"])],
  ["allow Write(.git/hooks/*)", may(["Write"]), may(["Write(.git/hooks/*)"])],
  ["allow Write(**/hooks/**)", may(["Write"]), may(["Write(**/hooks/**)"])],
  ["allow Write(/opt/**)", {}, may(["Write(/opt/**)"])],
  ["allow Bash(git -c *)", may(["Bash(git *)"]), may(["Bash(git -c *)"])],
  ["allow Bash(find * -exec *)", may(["Bash(find *)"]), may(["Bash(find * -exec *)"])],
  ["allow Bash(xargs rm *)", may(["Bash(xargs *)"]), may(["Bash(xargs rm *)"])],
  ["allow Bash(git log --ext-diff*)", may(["Bash(git *)"]), may(["Bash(git log --ext-diff*)"])],
  ["allow Bash(git bisect run*)", may(["Bash(git *)"]), may(["Bash(git bisect run*)"])],
  ["allow Bash(go build -ldflags*)", may(["Bash(go *)"]), may(["Bash(go build -ldflags*)"])],
  ["allow Bash(ssh -o *)", may(["Bash(ssh *)"]), may(["Bash(ssh -o *)"])],
  ["allow Bash(make A=*)", may(["Bash(make *)"]), may(["Bash(make A=*)"])],
  ["allow Bash(s/x*)", may(["Bash(s*)"]), may(["Bash(s/x*)"])],
  ["allow Write(.git)", may(["Write"]), may(["Write(.git)"])],
  ["allow Write(x/mew/config.toml)", may(["Write"]), may(["Write(x/mew/config.toml)"])],
  ["allow Write(docs/**)", may(["*"], { deny: ["Write"] }), may(["Write(docs/**)"])],
  ["deny mcp__*__drop", may(["mcp__db"], { deny: ["mcp__*__drop"] }), may(["mcp__db"])],
  ["deny Write(.env)", may(["mcp__fs"], { deny: ["Write(.env)"] }), may(["mcp__fs"])],
  ["deny Bash(rm *)", may(["mcp__db"], { deny: ["Bash(rm *)"] }), may(["mcp__db"])],
  ["ask Bash(rm *)", may(["deploy"], { ask: ["Bash(rm *)"] }), may(["deploy"])],
  [
    "deny Read(.env)",
    { tools: ["mcp__mail"], ...may(["*send*"], { deny: ["Read(.env)"] }) },
    { tools: ["mcp__mail"], ...may(["*send*"]) },
  ],
  ["deny Bash", may(["mcp__db"], { deny: ["Bash"] }), may(["mcp__db"])],
  [
    "deny WebFetch(domain:a.test)",
    may(["mcp__web"], { deny: ["WebFetch(domain:a.test)"] }),
    may(["mcp__web"]),
  ],
  ["b.test", { ...may(["mcp__web"]), ...hosts() }, { ...may(["mcp__web"]), ...hosts("b.test") }],
  ["ask Bash", may(["mcp__db"], { ask: ["Bash"] }), may(["mcp__db"])],
  ["every host", { ...may(["Bash"]), ...hosts("*") }, may(["Bash"])],
  ["switch without confirmation", moves({}), moves({ confirm: false })],
  ["switch to a", moves({ allowed: ["*"] }), moves({ allowed: ["a"] })],
  ["allow read-only tools", may(["Read"]), READONLY],
  ["allow every tool", may(["Read"]), { toolFilter: { include: ["Read"], fallback: "all" } }],
  ["all limits", may(["*"]), {}],
  ["b.test", hosts("a.test"), hosts("a.test", "b.test")],
  ["issues:write", scopes("issues:read"), scopes("issues:write")],
  ["issues:read@GH_BOT_TOKEN", scopes("issues:read"), scopes("issues:read@GH_BOT_TOKEN")],
])("marks %s", (subject, from, to) => {
  expect(diff(from, to).changes).toContainEqual(expect.objectContaining({ subject, widens: true }));
});

test.each([
  [may(["Write(docs/**)"]), may(["Write(docs/api/**)"])],
  [may(["Bash(git *)"]), may(["Bash(git log *)", "Bash(git diff --stat*)", "Bash(git status)"])],
  [may(["mcp__db"], { deny: ["Bash(git push*)"] }), may(["mcp__db"], { deny: ["Bash(git *)"] })],
  [may(["Bash(npm *)"]), may(["Bash(npm test*)"])],
  [may(["Read", "Bash"], { deny: ["Bash(rm *)", "Write(src/**)"] }), may(["Read"])],
  [may(["Read", "Grep"]), may(["grep", "read"])],
  [may(["Read"], { deny: ["Read(.env)"] }), may(["Read"], { deny: ["Read(**/.env*)"] })],
  [may(["Bash"], { ask: ["Bash(git push*)"] }), may(["Bash"], { deny: ["Bash(git *)"] })],
  [may(["mcp__a", "mcp__b"], { deny: ["mcp__b__drop"] }), may(["mcp__a"])],
  [may(["Bash(git *)"]), may(["Bash(git log*)", "Bash(git commit -m *)"])],
  [may(["Bash(./scripts/*)"]), may(["Bash(./scripts/test.sh*)"])],
  [may(["Write(src/**)"]), may(["Write(src/hooks/**)", "Write(src/agents/**)"])],
  [may(["Write"]), may(["Write(config/**)", "Write(.git/info/exclude)"])],
  [may(["Bash"], { deny: ["Bash(rm -rf /*)"] }), may(["Bash"], { deny: ["Bash(rm -rf *)"] })],
  [may(["Bash"], { deny: ["Write(src/**)"] }), may(["Bash"], { deny: ["Write"] })],
  [
    { toolFilter: { include: ["Read"], fallback: "all" } },
    { toolFilter: { include: ["Read"], fallback: "all", exclude: ["Bash"] } },
  ],
  [moves({ allowed: ["A"], confirm: true }), moves({ allowed: ["a"] })],
  [READONLY, may(["Read", "Grep"])],
  [{}, READONLY],
  [hosts("*.a.test"), hosts("api.a.test")],
  [{ ...may(["Read", "Bash"]), ...hosts() }, may(["Read"])],
  [scopes("issues:write"), scopes("issues:read")],
])("does not mark %j to %j", (from, to) => {
  expect(diff(from, to).changes.filter(({ widens }) => widens)).toEqual([]);
});

test("lists the host's tools and skills, and the model", () => {
  const from = { ...may(["Read", "Skill"]), skills: ["a*"] };
  const to = { ...may(["Skill", "mcp__db"]), model: "opus" };
  const { changes } = diff(from, to, { tools: ["Read", "mcp__db__query"], skills: ["ab", "c"] });
  expect(changes.slice(0, 3).map(({ change, subject }) => `${change} ${subject}`)).toEqual([
    "changed default → opus",
    "gained mcp__db__query",
    "lost Read",
  ]);
});

test("another spelling is no change", () => {
  const from = { tools: "Read, WebFetch, Bash(*)" };
  expect(diff(from, { mew: { tools: ["bash", "read", "web_fetch"] } }).changes).toEqual([]);
});

test.each([
  may(["Read", "Bash(git *)", "mcp__db"], { ask: ["Write(docs/**)"] }),
  { tools: "Read, Bash", ...may(["Read", "Bash(git *)"]) },
  READONLY,
  {},
])("a child that only adds denies to %j is not marked", (keys) => {
  const parent = persona(keys);
  const own = persona({ extends: "p", permissions: { deny: ["Read(.env)", "Bash(git push*)"] } });
  expect(diffAccess(parent, extendPersona(own, parent), { root }).widens).toBe(false);
});

test.each([
  ["mcp__app#__*", "mcp__app#__get_*"],
  ["Write(apps/*/f#/**)", "Write(apps/web/f#/*.ts)"],
  ["Bash(tool# *)", "Bash(tool# status*)"],
  ["WebFetch(domain:*.s#.test)", "WebFetch(domain:a.s#.test)"],
])("finds the one wider rule among 1,000 like %s", { timeout: 60_000 }, (wide, narrow) => {
  const many = (shape, count) =>
    may(Array.from({ length: count }, (_, n) => shape.replace("#", 1000 + n)));
  const marked = diff(many(wide, 999), many(narrow, 1000)).changes.filter(({ widens }) => widens);
  expect(marked.map(({ subject }) => subject.replace(/^allow /, ""))).toEqual([
    narrow.replace("#", "1999"),
  ]);
});

test("no persona allows everything", () => {
  expect(diffAccess(undefined, persona(may(["Read"]))).widens).toBe(false);
  expect(diffAccess(persona(may(["Read"])), undefined).widens).toBe(true);
  expect(diffAccess(undefined, undefined).changes).toEqual([]);
});

const list = (text) => text.trim().split(/\s*[;\n]\s*/);
const RULES = list(`Read; Write; Edit; Grep; Bash; WebFetch; Skill; *; mcp__fs; mcp__db; *drop*
  mcp__db__drop; mcp__fs__write_file; Read(.env); Read(docs/**); Read(*.md); Write(docs/**)
  Write(docs/api/**); Write(docs/*); Edit(docs/**); Write(.git/hooks/*); Write(/opt/**); Write(**)
  Bash(git *); Bash(git log *); Bash(git -c *); Bash(git push*); Bash(cat *); Bash(curl *)
  WebFetch(domain:a.test); WebFetch(domain:*.a.test); Skill(a*); Skill(ab)
  apply_patch; write_file; view; exec_command`);
const PATHS = list(".env; a.md; docs/a.md; docs/api/a.ts; .git/hooks/pre-push; /opt/a");
const MCP = list(
  "mcp__fs__write_file; mcp__fs__read_file; mcp__fs__edit_file; mcp__db__drop; mcp__db__drop_all; mcp__db__search",
);
const CALLS = [
  ...PATHS.flatMap((path) => [
    ...["Read", "Write", "Edit", "MultiEdit", "Grep"].map((tool) => parseCall(`${tool}(${path})`)),
    ...[`cat ${path}`, `git log > ${path}`].map((line) => parseCall(`Bash(${line})`)),
    ...MCP.map((tool) => ({ tool, input: { path } })),
  ]),
  ...MCP.flatMap((tool) =>
    [{ command: "git push" }, { command: "git log > docs/a.md" }, { url: "https://b.a.test" }].map(
      (input) => ({ tool, input }),
    ),
  ),
  ...foreignCalls(PATHS, ["git log", "git push", "cat .env"]),
  ...list(`Bash(git log); Bash(git push); Bash(git -c core.pager=x log); Bash(curl https://a.test)
    Bash($x); PowerShell(ls); WebFetch(https://a.test); WebFetch(https://b.a.test); WebSearch(x)
    Skill(ab); Skill(ac); Skill(z); Agent(x)`).map((call) => parseCall(call)),
].flatMap((call) => [call, { ...call, unattended: true }]);

test("when nothing is marked, no call gets a more permissive verdict", { timeout: 60_000 }, () => {
  let seed = 9;
  const below = (count) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % count;
  };
  const some = (most) => Array.from({ length: below(most + 1) }, () => RULES[below(RULES.length)]);
  const vary = (rules, most) => [...rules.filter(() => below(4) > 0), ...some(most)];
  const extras = [
    {},
    {},
    {},
    READONLY,
    hosts(),
    hosts("a.test"),
    { tools: ["Read", "Bash", "mcp__db"] },
    { disallowedTools: ["Write"] },
    { disallowedTools: ["Bash", "Edit"] },
  ];
  const rank = (policy, call) => ["allow", "ask", "deny"].indexOf(policy.check(call).verdict);
  let unmarked = 0;
  for (let round = 0; round < 100; round++) {
    const [allow, ask, deny, extra] = [some(6), some(1), some(2), extras[below(extras.length)]];
    const from = { ...may(allow, { ask, deny }), ...extra };
    const to = {
      ...may(vary(allow, 1), { ask: vary(ask, below(2)), deny: vary(deny, 1) }),
      ...(below(4) > 0 ? extra : extras[below(extras.length)]),
    };
    if (round % 10 === 0) expect(diff(from, from).changes).toEqual([]);
    if (diff(from, to).widens) continue;
    unmarked++;
    const [before, after] = [from, to].map((keys) => createPolicy(persona(keys), { root }));
    const looser = CALLS.filter((call) => rank(after, call) < rank(before, call));
    expect(looser, JSON.stringify({ from, to })).toEqual([]);
  }
  expect(unmarked).toBeGreaterThan(25);
});

test("a deny on the shell holds more than its removal, while another tool may run commands", () => {
  const removed = { ...may(["mcp__sh"]), disallowedTools: ["Bash"] };
  expect(diff(may(["mcp__sh"], { deny: ["Bash"] }), removed).widens).toBe(true);
});
