import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createPolicy, lintPersona, parseCall, parsePersona } from "@personakit/core";
import { escapesSandbox, limitsPastText } from "@personakit/core/internal";
import { describe, expect, it, onTestFinished } from "vitest";
import { importClaudeSettings } from "./index.js";

const personaOf = (keys) =>
  parsePersona(`---\n${JSON.stringify({ name: "imported", ...keys })}\n---\n`);

function imported(settings, name = ".claude/settings.json", local = undefined) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pk-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const file = join(root, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof settings === "string" ? settings : JSON.stringify(settings, null, 2));
  const files = local ? [file, join(root, ".claude/settings.local.json")] : file;
  if (local) writeFileSync(files[1], JSON.stringify(local));
  const { keys, diagnostics } = importClaudeSettings(files, { root, env: { HOME: "/home/user" } });
  const policy = createPolicy(personaOf(keys), { root });
  const verdict = (call) => policy.check(parseCall(call)).verdict;
  return {
    keys,
    policy,
    diagnostics,
    verdict,
    report: diagnostics.map(({ line, message }) => `${line} ${message}`),
  };
}

describe("the report", () => {
  it("has the line of each thing that is not carried, and no value of one", () => {
    const { report } = imported({
      env: { TOKEN: "hunter2" },
      permissions: { allow: ["Read", "Bash:*", "Write(a)"], defaultMode: "bypassPermissions" },
      hooks: {},
      enableAllProjectMcpServers: true,
    });
    const lines = [
      /^2 `env`/,
      /^8 .*"Bash:\*" is left out/,
      /^9 .*Edit\(a\)/,
      /^11 .*bypass/,
      /^13 `hooks`/,
      /^14 .*starts no servers/,
      /refuses instead/,
    ];
    expect(report).toEqual(lines.map((line) => expect.stringMatching(line)));
    expect(report.join()).not.toContain("hunter2");
  });
});

describe("a file", () => {
  it.each(["", "{}", '\uFEFF{\r\n"permissions": { "allow": null }\r\n}'])(
    "with no rules only reads the project: %j",
    (text) => {
      const calls = [
        "Read(a)",
        "Bash(ls)",
        "Bash(git log | head)",
        "Read(/etc/hosts)",
        "Bash(cat /etc/hosts)",
        "Write(a)",
      ];
      expect(calls.map(imported(text).verdict)).toEqual([
        "allow",
        "allow",
        "allow",
        "ask",
        "deny",
        "deny",
      ]);
    },
  );

  it("may have comments and trailing commas, with a warning", () => {
    const { keys, report } = imported(
      '{ // one\n"permissions": { /* two */ "deny": ["Edit(//a/**)",], } }',
    );
    expect(keys.permissions.deny).toEqual(["Edit(/a/**)"]);
    expect(report[0]).toMatch(/ignores this whole file/);
  });

  it.each([
    ['{\n"a": 1\n"b": 2 }', /json:3: error: This is not JSON/],
    ["[]", /JSON object/],
    ['{ "permissions": {\n"deny": [\n{}] } }', /json:3: .*`permissions.deny` must be a list/],
    ['{ "sandbox": { "filesystem": { "denyRead": 1 } } }', /`sandbox` cannot be read/],
  ])("that is broken is an error: %j", (text, message) => {
    expect(() => imported(text)).toThrow(message);
  });

  it("in a folder of the project has paths that start there", () => {
    const { verdict } = imported(
      { permissions: { allow: ["Edit(/src/**)"] } },
      "web/.claude/settings.local.json",
    );
    expect(["Write(web/src/a)", "Write(src/a)"].map(verdict)).toEqual(["allow", "deny"]);
  });
});

describe("a deny that cannot be carried as written is widened", () => {
  const allow = [
    "Read",
    "Write",
    "WebFetch",
    "Bash(rm *)",
    "Bash(git *)",
    "Bash(grep *)",
    "mcp__db",
  ];
  it.each([
    ["Bash:*", "Bash(git status)", "Write(a)"],
    ["Bash(rm -rf", "Bash(rm -rf a)", "Bash(rm a)"],
    ["Bash(command:git push *)", "Bash(git push)", "Bash(git pull)"],
    ["Bash(git {push,pull} *)", "Bash(git {push,pull} a)", "Bash(rm a)"],
    ["Bash(grep a, b)", "Bash(grep a, b)", "Bash(git pull)"],
    ["Write(.github/**)", "Write(.github/a)", "Write(a)"],
    ["Read(*.{pem,key})", "Read(a/b.key)", "Read(a)"],
    ["Read(a,b)", "Read(a,b)", "Read(a)"],
    ["Read(log[!a].txt)", "Read(logb.txt)", "Read(loga.txt)"],
    ["Read(keys/<name>)", "Read(keys/<name>)", "Read(a)"],
    [
      "WebFetch(https://example.com/*)",
      "WebFetch(https://example.com/)",
      "WebFetch(https://example.org/)",
    ],
    ["mcp__db__query(DROP *)", "mcp__db__query", "mcp__db__list"],
  ])("%s", (rule, refused, allowed) => {
    const { verdict } = imported({ permissions: { allow, deny: [rule] } });
    expect([refused, allowed].map(verdict)).toEqual(["deny", "allow"]);
  });
});

it("gives a persona that runs code no limit that the sandbox would lose", () => {
  const { policy, verdict } = imported({
    permissions: { allow: ["Bash(npm test:*)", "Read(//opt/docs/**)", "Read(~/.npmrc)"] },
  });
  const codes = lintPersona(policy.persona, { root: policy.root }).map(({ code }) => code);
  expect(codes).not.toContain("loose-condition");
  expect(limitsPastText(policy).filter(escapesSandbox)).toEqual([]);
  const calls = ["Read(/opt/docs/a)", "Read(~/.npmrc)", "Read(/opt/a)"];
  expect(calls.map(verdict)).toEqual(["allow", "allow", "ask"]);
});

it("loads whatever the rules are", () => {
  const parts = [
    "(",
    ")",
    "\\",
    "*",
    "**",
    "/",
    "{",
    "}",
    "[",
    "]",
    "!",
    ",",
    " ",
    "'",
    '"',
    "$",
    "|",
    ":",
    "..",
    "a",
    "~",
    "\n",
    "\u201c",
    "\u00a0",
    "#",
  ];
  const tools = [
    "Bash",
    "Read",
    "Edit",
    "WebFetch",
    "Skill",
    "Agent",
    "mcp__a",
    "Reed",
    "TaskStop",
    "*",
  ];
  let seed = 1;
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const rules = Array.from(
    { length: 600 },
    () =>
      `${pick(tools)}(${Array.from({ length: pick([1, 2, 4, 6]) }, () => pick(parts)).join("")})`,
  );
  const { diagnostics, verdict } = imported({
    permissions: { allow: rules, ask: rules, deny: rules },
  });
  expect(verdict("Bash(a)")).toBe("deny");
  const dropped = diagnostics.filter(
    ({ code, message }) => code === "rule-not-carried" && /^The deny "(?!\w+\(!)/.test(message),
  );
  expect(dropped).toEqual([]);
});

it("carries the sandbox's limits, and reports its switches", () => {
  const { keys, report } = imported({
    permissions: { allow: ["WebFetch(domain:docs.example.com)"] },
    sandbox: {
      enabled: true,
      excludedCommands: ["docker"],
      filesystem: { denyRead: ["~/notes", "./private"], allowWrite: ["/var/cache/app"] },
      network: { allowedDomains: ["example.com:443"], allowLocalBinding: true },
    },
  });
  expect(keys.permissions.deny).toEqual(["Read(~/notes)", "Read(./private)"]);
  expect(keys.sandbox).toEqual({
    allowed_domains: ["example.com", "docs.example.com"],
    writable: ["/var/cache/app"],
  });
  expect(report.join()).toMatch(/sandbox\.excludedCommands.*sandbox\.network\.allowLocalBinding/);
});

it("takes several files together, so that one's defaults do not undo another's allows", () => {
  const shared = { permissions: { allow: ["Bash(rm:*)"] }, sandbox: { enabled: true } };
  const allow = ["Edit(//opt/out/**)", "WebFetch(domain:docs.example.com)"];
  const local = { permissions: { allow, additionalDirectories: ["/opt/docs"] } };
  const { verdict } = imported(shared, undefined, local);
  const calls = ["Read(/opt/docs/a)", "Bash(rm /opt/out/a)", "WebFetch(https://docs.example.com/)"];
  expect([...calls, "Read(/opt/a)"].map(verdict)).toEqual(["allow", "allow", "allow", "ask"]);
});

it("reports a rule without the secret in it", () => {
  const { report } = imported({ permissions: { allow: ["Bash(PASSWORD=hunter2 a | b *)"] } });
  expect(report[0]).toContain("Bash(PASSWORD=REDACTED a | b *)");
});
