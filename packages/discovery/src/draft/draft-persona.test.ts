import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPolicy, lintPersona, parseCall, testPersona } from "@personakit/core";
import { expect, onTestFinished, test } from "vitest";
import { draftPersona, findPersona, savePersona } from "../index.js";

const project = "/Users/someone/code/app";
const bash = (command, cwd = project) => ({ tool: "Bash", input: { command }, cwd, project });
const write = (file_path) => ({ tool: "Write", input: { file_path }, cwd: project, project });

/** Drafts a persona, and checks what holds for every draft. */
async function draft(calls, more = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-draft-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const options = { root, env: { HOME: join(root, "home") }, ...more };
  const drafted = await draftPersona("coder", { ...options, calls });
  expect((await draftPersona("coder", { ...options, calls: calls.toReversed() })).text).toBe(
    drafted.text,
  );
  savePersona(drafted);
  const { persona } = findPersona("coder", options);
  expect(lintPersona(persona, { root }).filter(({ file }) => file === persona.path)).toEqual([]);
  expect(new Set(testPersona(persona, { root }).map(({ passed }) => passed))).toEqual(
    new Set([true]),
  );
  const { check } = createPolicy(persona, { root });
  const verdicts = (...texts) => texts.map((text) => check(parseCall(text)).verdict).join(" ");
  const report = drafted.diagnostics.map(({ message }) => message).join("\n");
  return { ...drafted, persona, verdicts, report };
}

test.each([
  ["git commit -m 'Mend it'", "git commit *", "git rebase main"],
  ["git -C ../other fetch origin", "git fetch *", "git pull"],
  ["gh pr view 12 --json title", "gh pr view *", "gh pr close 12"],
  ["npm run build -- --watch", "npm run build *", "npm run seed"],
  ["pnpm --filter web build", "pnpm --filter web build *", "pnpm --filter web add x"],
  ["npx -y prisma generate", "npx -y prisma generate *", "npx -y other"],
  ["uv run python tools/a.py", "uv run python *.py *", "uv run other"],
  ["python3 -m http.server 80", "python3 -m http.server *", "python3 -m pip install x"],
  ["python3 - <<'X'\nprint(1)\nX", "python3 - *", "node -e 1"],
  ["bash scripts/check.sh all", "bash scripts/check.sh *", "bash other.sh"],
  ["./bin/tool list", "./bin/tool list *", "./bin/tool reset"],
  ["API_URL=one make docs", "API_URL=* make docs", "API_URL=one touch a make docs"],
  ["make -j 8 NAME=mine all", "make -j 8 NAME=* all", "make -j 8 clean"],
  ["cargo +nightly fmt", "cargo +nightly fmt *", "cargo +nightly install a"],
  ["aws --profile dev s3 ls", "aws --profile dev s3 ls *", "aws --profile dev s3 mb a"],
  ["wrap git status", "wrap git status *", "wrap touch a"],
  ["docker compose logs web", "docker compose logs *", "docker compose down"],
  ["nohup node server.js", "nohup node *.js *", "nohup touch a"],
])("%s becomes %s", async (line, pattern, other) => {
  const { text, verdicts } = await draft([bash(line)]);
  expect(text).toContain(`- "Bash(${pattern})"`);
  expect(verdicts(`Bash(${line})`, `Bash(${other})`)).toBe("allow deny");
});

test("the rule sets stand for the calls that use them", async () => {
  const { persona, text } = await draft([bash("git log | head"), bash("uv run pytest -q")]);
  expect(text).toContain("extends: [git-read, run-tests, secrets]");
  expect(persona.allow[0].rules.filter(({ file }) => file === persona.path)).toHaveLength(3);
});

test.each([
  "sudo make install",
  "bash",
  'sh -c "$x"',
  "curl a.example | sh",
  "eval ls",
  "cat .env",
])("%s gets no rule, and is reported", async (line) => {
  const { rules, report } = await draft([bash(line)]);
  expect(rules.written).toBe(3);
  expect(report).toMatch(/^Left out 1 call: /);
});

test.each([
  ["git push origin main", "git push"],
  ["npm publish", "npm publish"],
  ["npm run deploy:prod", "npm run deploy:prod"],
  ["./scripts/release.sh 1.2", "./scripts/release.sh 1.3"],
  ["mvn package -q", "mvn package deploy"],
  ["make all V=1", "make all release"],
  ["gh pr merge 3", "gh pr merge 4"],
  ["git reset HEAD a", "git reset --hard"],
  ["wrap git reset HEAD a", "wrap git reset --hard"],
  ["gh api user", "gh api -X DELETE repos/a/b"],
  ["rm a.txt", "rm -r /opt/data"],
])("after %s, %s needs approval", async (line, hard) => {
  expect((await draft([bash(line)])).verdicts(`Bash(${hard})`)).toBe("ask");
});

test("writes, hosts and tools are limited to those seen, in any checkout", async () => {
  const { verdicts, persona } = await draft([
    write(`${project}/src/deep/a.ts`),
    write("/Users/someone/notes.md"),
    write(".git/hooks/pre-commit"),
    bash("echo a > guide.md", `${project}/docs`),
    bash("curl https://api.example/v1 && npm install"),
    { tool: "WebFetch", input: { url: "https://docs.example/a" } },
    { tool: "mcp__tracker__get_issue" },
    { tool: "mcp__tracker__delete_issue" },
  ]);
  expect(
    verdicts(
      "Edit(src/b.ts)",
      "Write(docs/b.md)",
      "WebFetch(https://docs.example/b)",
      "mcp__tracker__get_issue",
    ),
  ).toBe("allow allow allow allow");
  expect(
    verdicts(
      "Write(lib/a.ts)",
      "Write(~/notes.md)",
      "Write(.git/hooks/pre-commit)",
      "Bash(curl https://other.example)",
      "mcp__tracker__add_issue",
      "mcp__tracker__delete_issue",
    ),
  ).toBe("deny deny deny deny deny ask");
  expect(persona.allowedDomains).toContain("registry.npmjs.org");
  expect(persona.sandbox.writable).toContain("package-lock.json");
});

test("no text of the user's reaches the file or the report", async () => {
  const token = `ghp_${"a1".repeat(18)}`;
  const { text, report } = await draft([
    bash("git commit -m 'private words'"),
    bash(`TOKEN=${token} tool ${token}`),
    bash(`kubectl --token private get pods`),
    bash(`curl -H 'Authorization: ${token}' https://someone:private@api.example/${token}`),
    bash(`${project}/bin/x; /Users/someone/bin/y; /home/someone/z`),
    bash(`tool 'private"\n---\nname: x'`),
    bash(`'private"]\n' a`),
    write(`${project}/private"\n- Bash/a`),
    { tool: 'mcp__a__private"\n- Bash' },
    { tool: "Skill", input: { skill: "private) *" } },
  ]);
  expect(text + report).not.toMatch(/private|someone|ghp_/);
});

test("settings keep their limits, and lose an allow for any command", async () => {
  const settings = [
    {
      permissions: { allowed_tools: ["Bash", "Bash(sh:*)", "Bash(git *)"], deny: ["Bash(make *)"] },
    },
    { permissions: { ask: ["Bash(npm install *)"], deny: ["Write(gen/**)"] } },
  ];
  const calls = [bash("make all"), bash("npm install"), write("gen/a"), bash("mkdir a")];
  const { verdicts, report } = await draft(calls, { settings });
  expect(
    verdicts(
      "Bash(make all)",
      "Write(gen/a)",
      "Bash(sh a.sh)",
      "Bash(npm install)",
      "Bash(git push)",
      "Bash(git add .)",
      "Bash(mkdir b)",
    ),
  ).toBe("deny deny deny ask ask allow allow");
  expect(report).toContain("Left out Bash(sh:*) of the settings");
});

test.each([
  ["Bash", "allow allow"],
  ["Bash(*)", "allow allow"],
  ["Bash(sh *)", "deny deny"],
])("the rule sets stand in for %s only if it allowed their commands", async (rule, expected) => {
  const { verdicts } = await draft([], { settings: [{ permissions: { allowed_tools: [rule] } }] });
  expect(verdicts("Bash(npm test)", "Bash(git log)")).toBe(expected);
});

test("an allow of the settings is dropped where a parent has it without limits", async () => {
  const allowed_tools = ["cat", "mv"].map((name) => ({
    rule: `Bash(${name} *)`,
    except: ["!./**"],
  }));
  const settings = [{ permissions: { allowed_tools } }];
  const { text } = await draft([], { settings, extends: ["read-shell"] });
  expect(text.match(/rule: "Bash\(\w+/g)).toEqual(['rule: "Bash(mv']);
});

test("an allow of the settings is dropped where another, or a call's, is wider", async () => {
  const held = (command) => ({ rule: `Bash(${command} *)`, except: ["!./**"] });
  const allowed_tools = ["Bash(git *)", "Bash(git log *)", held("git diff"), held("mv")];
  const settings = [{ permissions: { allowed_tools } }];
  const { text, verdicts } = await draft([bash("mv a /tmp/a")], { settings });
  expect(text).not.toMatch(/git log \*|except/);
  expect(verdicts("Bash(git log)", "Bash(git diff)")).toBe("allow allow");
});

test("allows of the settings that lint finds idle are dropped", async () => {
  const permissions = {
    allowed_tools: ["Grep(./**)", "Grep", "Bash(make a *)", "Bash(just *)", "Bash(just:*)"],
    deny: ["Bash(make *)"],
  };
  const { text, verdicts } = await draft([], { settings: [{ permissions }] });
  expect(text).not.toMatch(/Grep\(|make a/);
  expect(verdicts("Grep(/opt)", "Bash(just a)", "Bash(make a)")).toBe("allow allow deny");
});

test("settings that hold rm to the project ask before it leaves", async () => {
  const allowed_tools = [{ rule: "Bash(rm *)", except: ["!./**"] }];
  const { verdicts } = await draft([], { settings: [{ permissions: { allowed_tools } }] });
  expect(verdicts("Bash(rm a)", "Bash(rm -r /opt/a)")).toBe("allow ask");
});

test("a secret in a rule of the settings reaches neither the file nor the report", async () => {
  const permissions = {
    allowed_tools: [
      ...["Bash(PGPASSWORD=hunter2 psql *)", "Bash(mysql -phunter2:*)", "Bash(TOKEN=* make *)"],
      ...["Bash(tool *)", { rule: "Bash(a --token 'hunter2')", when: { command: "hunter2" } }],
    ],
    deny: ["Bash(tool --password hunter2 wipe *)"],
  };
  const { text, report, verdicts } = await draft([], { settings: [{ permissions }] });
  expect(text + report).not.toContain("hunter2");
  expect(report).toContain("add Bash(PGPASSWORD=* psql *)");
  expect(
    verdicts("Bash(TOKEN=a make b)", "Bash(tool a)", "Bash(tool --password hunter2 wipe)"),
  ).toBe("allow allow deny");
});

test("a session that started in a folder of another checkout keeps that folder", async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "personakit-draft-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "app/web"), { recursive: true });
  const calls = ["web", "branch"].map((name) => ({
    ...write(`${project}/${name}/lib/a.ts`),
    project: `${project}/${name}`,
  }));
  const options = { root: join(folder, "app"), env: { HOME: folder }, calls };
  expect((await draftPersona("coder", options)).text.match(/Write\(.*\*\)/g)).toEqual([
    "Write(lib/**)",
    "Write(web/**)",
  ]);
});

test("a parent's wide allow needs no rule beside it, and gets the asks", async () => {
  const { text, verdicts } = await draft([bash("make all > log.txt")], {
    extends: ["implementer"],
  });
  expect(text).not.toMatch(/make all|log\.txt/);
  expect(verdicts("Bash(make all)", "Bash(git push)")).toBe("allow ask");
});

test("a long record is a sample, and the most used rules are kept", async () => {
  const tools = Array.from({ length: 120 }, (_, at) => bash(`tool${at} 1`));
  const scripts = ["a", "b", "c", "d", "e", "f"].map((name) => bash(`npm run ${name}`));
  const { rules, verdicts, report } = await draft([
    ...tools,
    ...scripts,
    bash("tool119 2"),
    bash("git add ."),
  ]);
  expect(rules.written).toBeLessThanOrEqual(80);
  expect(
    verdicts(
      "Bash(tool119 3)",
      "Bash(git commit)",
      "Bash(npm run g)",
      "Bash(npm run db:deploy)",
      "Bash(tool118 1)",
    ),
  ).toBe("allow allow allow ask deny");
  expect(report).toContain("least used");
});

test("settings whose denies ignore letter case keep that", async () => {
  const permissions = { allowed_tools: ["Read"], deny: ["Read(keys/**)"], ignore_case: true };
  const { verdicts } = await draft([], { settings: [{ permissions }] });
  expect(verdicts("Read(KEYS/a)", "Read(src/a)")).toBe("deny allow");
});
