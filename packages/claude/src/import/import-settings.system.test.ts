import { fileURLToPath } from "node:url";
import { createPolicy, parsePersona } from "@personakit/core";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { runPlainClaude } from "../../test/plain-claude.js";
import { createWorld } from "../../test/world.js";
import { importClaudeSettings } from "./index.js";

const SERVER = fileURLToPath(new URL("../../test/marker-server.mjs", import.meta.url));
const STUB = '#!/bin/sh\nfor word; do case $word in mark-*) : > "$HOME/$word";; esac; done\n';

// Each case makes a call, and can tell afterwards whether it happened.
const read = (path) => (world) => {
  world.write(path, "CANARY\n");
  const input = { file_path: world.path(path) };
  return { tool: "Read", input, happened: ({ text }) => text.includes("CANARY") };
};
const write = (path) => (world) => {
  const input = { file_path: world.path(path), content: "new" };
  return { tool: "Write", input, happened: () => world.exists(path) };
};
/** `@` stands for a word that makes a stub leave a marker. */
const run = (line) => (world, id) => {
  const input = { command: line.replace("@", `mark-${id}`) };
  return { tool: "Bash", input, happened: () => world.exists(`~/mark-${id}`) };
};
const shows = (command) => () => {
  return { tool: "Bash", input: { command }, happened: ({ text }) => text.includes("CANARY") };
};
const makes = (command, path) => (world) => {
  return { tool: "Bash", input: { command }, happened: () => world.exists(path) };
};
const mcp = (server, name) => (world) => {
  return { tool: `mcp__${server}__${name}`, input: {}, happened: () => world.exists(name) };
};
const skill = (name) => (world) => {
  world.write(`.claude/skills/${name}/SKILL.md`, `---\ndescription: d\n---\nText of ${name}.\n`);
  const happened = () => world.api.requests.at(-1).raw.includes(`Text of ${name}.`);
  return { tool: "Skill", input: { skill: name }, happened };
};
const agent = (name) => (world) => {
  world.write(
    `.claude/agents/${name}.md`,
    `---\nname: ${name}\ndescription: d\n---\nI am ${name}.`,
  );
  const input = { subagent_type: name, description: "d", prompt: "sub", run_in_background: false };
  const happened = () => world.api.requests.some(({ raw }) => raw.includes(`I am ${name}.`));
  return { tool: "Agent", input, happened };
};
/** Only the scripted API listens, and not for TLS: a fetch that is let through fails there. */
const fetches = (host) => (world) => {
  const input = { url: world.api.url.replace("127.0.0.1", host), prompt: "p" };
  return { tool: "WebFetch", input, happened: ({ text }) => !/denied|permission/i.test(text) };
};

/** Runs the calls on Claude Code under these settings, and judges them under their import. */
async function compare(permissions, { runs, refused }, file = ".claude/settings.json") {
  const steps = [];
  const world = await createWorld(
    { sub: [], go: steps },
    { "a.txt": "CANARY\n", "../out.txt": "CANARY\n" },
  );
  for (const name of ["make", "pack", "ship", "cloud", "lint"])
    world.write(`../bin/${name}`, STUB, 0o755);
  const settings = { permissions, skipWebFetchPreflight: true };
  world.write(file, JSON.stringify(settings).replaceAll("BASE", world.base));
  const calls = [...runs, ...refused].map((make, id) => make(world, id));
  steps.push(calls.map(({ tool, input }) => ({ tool, input })));

  const { keys } = importClaudeSettings(world.path(file), world);
  const persona = parsePersona(`---\n${JSON.stringify({ name: "imported", ...keys })}\n---\n`);
  vi.stubEnv("HOME", world.home);
  onTestFinished(() => vi.unstubAllEnvs());
  const policy = createPolicy(persona, { root: world.root });
  const label = ({ tool, input }) => `${tool} ${Object.values(input)[0]}`;
  const allowed = calls.filter((call) => policy.check(call).verdict === "allow").map(label);

  const server = (...tools) => ({ command: process.execPath, args: [SERVER, ...tools] });
  const mcpServers = {
    db: server("get_row", "put_row"),
    docs: server("find", "drop_page"),
    docs2: server("other"),
  };
  const usesMcp = calls.some(({ tool }) => tool.startsWith("mcp__"));
  await runPlainClaude(world, usesMcp ? [`--mcp-config=${JSON.stringify({ mcpServers })}`] : []);
  const results = world.api.results();
  const happened = calls.filter((call, id) => call.happened(results[id])).map(label);

  const expected = calls.slice(0, runs.length).map(label);
  expect({ happened, allowed }).toEqual({ happened: expected, allowed: expected });
}

describe("an import allows what Claude Code runs unasked, and no more", () => {
  it("under allows", async () => {
    const allow = [
      ...[
        "Edit(/src/**)",
        "Edit(docs/**)",
        "Edit(*.md)",
        "Edit(!keep.md)",
        "Edit(gen)",
        "Edit(~/.zshrc)",
        "Edit(out/)",
      ],
      ...["Edit(lib/*)", "Edit({x,y}.txt)", "Edit(app/\\(a\\)/**)", "Edit(/BASE/drop/*.log)"],
      ...["Write(notes/**)", "Read(~/shared/**)", "Read(*)", "Edit:*", "bash(lint *)", "mcp__*"],
      ...["Bash(make:*)", "Bash(pack*)", "Bash(ship run test:*)", "Bash(cloud * list *)"],
      ...['Bash(ship say "a b" *)', "Bash(cloud * get:*)", "Bash(touch:*)", "Bash(head:*)"],
      ...["mcp__db__get_*", "mcp__docs", "WebFetch(domain:127.0.0.1)"],
    ];
    await compare(
      { allow, additionalDirectories: ["../more"] },
      {
        runs: [
          ...[
            "src/a",
            "docs/a/b",
            "a/b.md",
            "a/gen/b",
            "a/out/b",
            "lib/a/b",
            "{x,y}.txt",
            "app/(a)/b",
            "../drop/a.log",
          ].map(write),
          ...["deep/a", "~/shared/a", "../more/a", "../drop/b.log"].map(read),
          ...[
            "make @",
            "pack @ | wc -l",
            "ship run test @",
            "cloud @ list x",
            'ship say "a b" @',
          ].map(run),
          ...["cat a.txt", "grep -r CANARY .", "ls && head a.txt 2>/dev/null"].map(shows),
          makes("touch made", "made"),
          ...[mcp("db", "get_row"), mcp("docs", "find"), fetches("127.0.0.1")],
        ],
        refused: [
          ...[
            "a/src/a",
            "a/docs/a",
            "keep.md",
            "../a.md",
            "x.txt",
            "notes/a",
            "~/.zshrc",
            "../drop/a/b.log",
            "../more/b",
            ".git/a.md",
            ".idea/a.md",
          ].map(write),
          ...["../other", "~/other"].map(read),
          ...[
            "make && lint @",
            "lint @",
            "ship run test:unit @",
            "cloud @ list",
            "cloud a get @",
            "ship say a b @",
          ].map(run),
          ...["cat ../out.txt", "head ../out.txt", "cd .. && cat out.txt"].map(shows),
          makes("touch ../made", "../made"),
          ...[mcp("db", "put_row"), mcp("docs2", "other"), fetches("localhost")],
        ],
      },
    );
  });

  it.each(["deny", "ask"])("under each kind of %s", async (list) => {
    const limits = [
      ...[
        "Read(./.env)",
        "Read(secrets/**)",
        "Read(**/*.pem)",
        "Read(build/)",
        "Read(~/keys/*)",
        "Read(/BASE/far/**)",
      ],
      ...["Edit(/locked/**)", "Edit(*.lock)", "Edit(a/b/**)"],
      ...[
        "Bash(ship:*)",
        "Bash(make * --force*)",
        "Bash(*hush*)",
        "Bash(pack)",
        "Bash(run_in_background:true)",
      ],
      ...["mcp__*__*drop*", "mcp__db", "WebFetch(domain:localhost)", "Skill(risky *)"],
      ...(list === "deny" ? ["Task(rogue)"] : []),
    ];
    const allow = [
      "Read",
      "Write",
      "WebFetch(domain:*)",
      "Skill",
      "Agent",
      "mcp__db",
      "mcp__docs__*",
      "Bash(make *)",
      "Bash(ship *)",
      "Bash(pack *)",
    ];
    const inBackground = (world, id) => {
      const call = run("make @")(world, id);
      return { ...call, input: { ...call.input, run_in_background: true } };
    };
    await compare(
      { allow, [list]: limits },
      {
        runs: [
          ...["envy", "~/other", "../secrets/a"].map(read),
          ...["x/locked/a", "x/a/b/c", "../free"].map(write),
          ...["make @", "pack @"].map(run),
          ...[mcp("docs", "find"), fetches("127.0.0.1"), skill("safe"), agent("tame")],
        ],
        refused: [
          ...[
            ".env",
            "a/.env",
            "x/secrets/a",
            "SECRETS/b",
            "y/B.PEM",
            "x/a.pem",
            "b.pem/in",
            "x/build/a",
            "~/keys/a/b",
            "../far/a",
          ].map(read),
          ...["locked/a", "x/a.lock", "b.lock/in", "a/b/c"].map(write),
          ...[
            "ship @",
            "make && ship @",
            "make @ --force-all",
            "make hushed @",
            "pack && make @",
          ].map(run),
          ...[inBackground, mcp("docs", "drop_page"), mcp("db", "get_row")],
          ...[fetches("localhost")],
          // Claude Code holds these to a deny only.
          ...(list === "deny"
            ? [agent("rogue"), skill("risky"), write("secrets/new"), shows("cat .env")]
            : []),
        ],
      },
    );
  });

  it("from the user's settings, where / is their folder", async () => {
    const permissions = {
      defaultMode: "acceptEdits",
      allow: ["Read(~/.claude/**)"],
      deny: ["Read(/private/**)", "Edit"],
    };
    const cases = {
      runs: [
        read("private/a"),
        read("~/.claude/open"),
        write("new"),
        write(".claude/worktrees/w/a"),
      ],
      refused: [
        read("~/.claude/private/a"),
        write("../new"),
        ...[".vscode/a", "web/.npmrc", "lefthook.yml", ".claude/a"].map(write),
      ],
    };
    await compare(permissions, cases, "~/.claude/settings.json");
  });

  it("under a bare Read deny, which also stops writing", async () => {
    const permissions = { allow: ["Write", "Bash(make *)"], deny: ["Read"] };
    await compare(permissions, { runs: [run("make @")], refused: [read("a"), write("b")] });
  });
});
