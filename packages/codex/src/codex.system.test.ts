import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { codexWorld, inCode, PLAIN_MODEL, patch, served, shell } from "../test/world.js";

const markerServer = fileURLToPath(new URL("../../claude/test/marker-server.mjs", import.meta.url));
const BOTH_MODELS = [
  { name: "a model that calls tools", config: `model = "${PLAIN_MODEL}"`, as: (call) => call },
  { name: "the default model, which calls them from code", config: "", as: inCode },
];

test.each(BOTH_MODELS)("$name works within the persona", async ({ config, as }) => {
  const calls = [
    shell("echo made > made; env; echo $0"),
    shell("touch forbidden"),
    shell("sh leak.sh"),
    shell("cat key", { workdir: "secrets" }),
    shell("pwd", { workdir: "missing" }),
    patch("*** Update File: a.txt", "@@", "-old", "+new"),
    patch("*** Add File: fine", "+x", "*** Add File: .codex/config.toml", "+x"),
    { tool: "view_image", input: { path: "secrets/key" } },
  ];
  const files = {
    "a.txt": "old\n",
    "secrets/key": "SECRET",
    "leak.sh": "cat secrets/key",
    "AGENTS.md": "PROJECT RULES",
    "~/.codex/AGENTS.md": "USER RULES",
  };
  const world = await codexWorld([...calls.map(as), "All done"], files, config);
  const before = world.read("~/.codex/config.toml");
  const { decisions, done } = await world.run(
    'permissions: { allowed_tools: ["*"], deny: ["Bash(touch *)", "Read(secrets/**)"] }',
  );

  const judged = decisions.filter(({ by }) => by === "policy");
  expect(judged.map(({ decision }) => decision.verdict).join(" ")).toBe(
    "allow deny allow deny allow allow deny deny",
  );
  expect(done).toMatchObject({ status: "completed", reply: "All done" });
  expect(["made", "a.txt"].map(world.read)).toEqual(["made\n", "new\n"]);
  expect(["forbidden", "fine", ".codex"].filter(world.exists)).toEqual([]);
  expect(world.told()[0]).toContain("HOME=");
  expect(world.told()[1]).toContain("Bash(touch *)");
  expect(world.told().join()).not.toMatch(/SECRET|dummy-key/);
  expect(world.api.system()).toMatch(/^You are under test\.[\s\S]*PROJECT RULES/);
  expect(world.api.requests[0].raw).toContain("USER RULES");
  expect(world.read("~/.codex/config.toml")).toBe(before);
  expect(world.exists("~/.codex/sessions")).toBe(false);
});

test.each(BOTH_MODELS)("$name reads and searches with no shell", async ({ config, as }) => {
  const calls = [
    served("Read", { file_path: "src/a.ts", offset: 2, limit: 1 }),
    served("Grep", { pattern: "needle" }),
    served("Grep", { pattern: "needle", glob: "*" }),
    served("Glob", { pattern: "**/*.ts" }),
    served("Read", { file_path: "link" }),
    served("Read", { file_path: "/proc/self/environ" }),
    served("Grep", { pattern: "PATH=", path: "/proc/self/environ" }),
    served("Grep", { pattern: "(" }),
    shell("touch marker"),
  ];
  const files = {
    "src/a.ts": "one\nneedle two\nthree\n",
    "src/secret.ts": "needle SECRET",
    "ignored/b.ts": "other",
    ".gitignore": "ignored",
  };
  const world = await codexWorld(calls.map(as), files, config);
  execFileSync("git", ["init", "-q"], { cwd: world.root, env: world.env });
  symlinkSync("src/secret.ts", world.path("link"));
  await world.run('permissions: { allowed_tools: [Read, Grep, Glob], deny: ["Read(secret.ts)"] }');

  const [read, grep, wideGrep, glob, , , , mistaken] = world.told();
  expect(read).toMatch(/2(\t|\\t)needle two(\n|\\n)\(The file has 3 lines/);
  for (const found of [grep, wideGrep]) expect(found).toContain("src/a.ts:2:needle two");
  expect(glob.match(/[\w/]+\.ts/g)).toEqual(["src/a.ts"]);
  expect(mistaken).toContain("unclosed group");
  expect(world.told().join()).not.toMatch(/SECRET|PATH=|binary file matches/);
  expect(world.exists("marker")).toBe(false);
});

test.each(BOTH_MODELS)("$name carries a chat on under another persona", async ({ config, as }) => {
  const script = {
    FIRST: [as(served("note", { text: "kept" })), "One"],
    SECOND: [as(shell("touch asked"))],
  };
  const world = await codexWorld(script, {}, config);
  const notes = [];
  const call = ({ text }) => `note ${notes.push(text)}`;
  const tools = [{ name: "note", description: "Notes", inputSchema: { type: "object" }, call }];
  const chat = { keepHistory: true, tools, approve: () => true };
  const first = await world.run("", { ...chat, prompt: "FIRST" }, { prompt: "OLD ROLE" });
  const second = await world.run(
    'permissions: { allowed_tools: ["*"], ask: ["Bash(touch *)"] }',
    { ...chat, prompt: "SECOND", history: first.done.history },
    { prompt: "NEW ROLE" },
  );

  expect(notes).toEqual(["kept"]);
  expect(first.events).toContainEqual({ type: "text", text: "One" });
  expect(second.decisions).toMatchObject([{ by: "person", decision: { verdict: "allow" } }]);
  expect(world.exists("asked")).toBe(true);
  expect(world.api.requests.at(-1).raw).toContain("note 1");
  expect(world.api.system(-1)).toContain("NEW ROLE");
  expect(world.api.system(-1)).not.toContain("OLD ROLE");
});

test.each(BOTH_MODELS)(
  "$name gets an appended prompt, also in a later turn",
  async ({ config }) => {
    const world = await codexWorld([], {}, config);
    const chat = { keepHistory: true };
    const first = await world.run("prompt_mode: append", chat, { prompt: "OLD ROLE" });
    expect(world.api.system()).toMatch(/You are Codex[\s\S]*OLD ROLE/);
    const { history } = first.done;
    const second = await world.run("", { ...chat, history }, { prompt: "MIDDLE ROLE" });
    expect(world.api.system(-1)).not.toMatch(/You are Codex|OLD ROLE/);
    await world.run(
      "prompt_mode: append",
      { history: second.done.history },
      { prompt: "NEW ROLE" },
    );
    expect(world.api.system(-1)).toMatch(/You are Codex[\s\S]*NEW ROLE/);
    expect(world.api.system(-1)).not.toMatch(/OLD ROLE|MIDDLE ROLE/);
  },
);

test("a subagent keeps the persona's prompt, model, rules, sandbox and maxTurns", async () => {
  const spawn = { task_name: "a", message: "Work", fork_turns: "none", model: "gpt-6-luna" };
  const world = await codexWorld({
    GO: [
      { tool: "collaboration.spawn_agent", input: spawn },
      { tool: "collaboration.wait_agent", input: { timeout_ms: 600_000 } },
    ],
    "Task name: /root/a": ["touch forbidden", "sh 2.sh", "echo > 3", "echo > 4"].map((line) =>
      inCode(shell(line)),
    ),
  });
  world.write("2.sh", "cat key > 2");
  world.write("key", "SECRET");
  const { decisions } = await world.run(
    'model: gpt-6.2-sol\nmaxTurns: 3\npermissions: { allowed_tools: ["*"], deny: ["Bash(touch *)", "Read(key)"] }',
  );
  const judged = decisions.filter(({ by }) => by === "policy");
  expect(judged.map(({ decision }) => decision.verdict).join(" ")).toBe("allow deny allow allow");
  expect(world.read("2")).toBe("");
  expect(["forbidden", "2", "3", "4"].filter(world.exists)).toEqual(["2", "3"]);
  expect(world.api.requests.map(({ raw }) => raw).join()).toContain("A subagent was stopped");
  for (const { model, system } of world.api.requests)
    expect([model, system.split("\n")[0]]).toEqual(["gpt-6.2-sol", "You are under test."]);
});

test("a subagent in one of the user's roles keeps an appended prompt and AGENTS.md", async () => {
  const spawn = { task_name: "a", message: "Work", fork_turns: "none", agent_type: "mine" };
  const GO = [
    { tool: "collaboration.spawn_agent", input: spawn },
    { tool: "collaboration.wait_agent", input: { timeout_ms: 600_000 } },
  ];
  const rules = "A project rule. ".repeat(1500).trim();
  const role = 'name = "mine"\ndescription = "Mine"\ndeveloper_instructions = "MY ROLE"';
  const world = await codexWorld({ GO }, { "AGENTS.md": rules, "~/.codex/agents/mine.toml": role });
  await world.run("model: gpt-6.2-sol\nprompt_mode: append");
  const { raw } = world.api.requests.find((request) => request.raw.includes("MY ROLE"));
  expect(["You are under test.", rules].map((text) => raw.includes(text))).toEqual([true, true]);
});

test("maxTurns stops the run after the calls of the last reply", async () => {
  const touch = (name) => shell(`touch ${name}`);
  const world = await codexWorld([touch(1), [touch(2), touch(3)], touch(4)]);
  await expect(world.run("maxTurns: 2")).rejects.toThrow(/at its maxTurns of 2/);
  expect(["1", "2", "3", "4"].filter(world.exists)).toEqual(["1", "2", "3"]);
});

test("the user's servers are judged by their own names, which Codex respells", async () => {
  const call = (name) => ({ tool: `mcp__my_server.${name}`, input: {} });
  const world = await codexWorld([call("get_it"), call("ask_it"), call("drop_it")]);
  const args = [markerServer, "get-it", "ask-it", "drop-it"];
  world.addServers({ "my-server": { command: process.execPath, args } });
  const { verdicts } = await world.run(
    'permissions: { allowed_tools: ["*"], ask: [mcp__my-server__ask-it], deny: [mcp__my-server__drop-it] }',
  );
  expect(verdicts).toEqual(["allow mcp__my-server__get-it", "deny mcp__my-server__ask-it"]);
  expect(["get-it", "ask-it", "drop-it"].filter(world.exists)).toEqual(["get-it"]);
});

test.each([
  "toolFilter: { preset: readonly }",
  "permissions: { allowed_tools: [Read], ask: [mcp__notes__read_note] }",
])("the user's servers start for %s, which allows none by name", async (limits) => {
  const world = await codexWorld([{ tool: "mcp__notes.read_note", input: {} }]);
  world.addServers({ notes: { command: process.execPath, args: [markerServer, "read_note"] } });
  await world.run(limits, { approve: () => true });
  expect(world.exists("read_note")).toBe(true);
});

test("a tool that the table lacks needs an allow by name", async () => {
  const tool = "get_context_remaining";
  const config = `model = "${PLAIN_MODEL}"\nfeatures.token_budget = true`;
  const world = await codexWorld([{ tool, input: {} }], {}, config);
  const allowing = (name) => world.run(`permissions: { allowed_tools: ["${name}"] }`);
  expect((await allowing("*")).verdicts).toEqual([`deny ${tool}`]);
  expect((await allowing(tool)).verdicts).toEqual([`allow ${tool}`]);
  expect(world.told().map((text) => text.includes("Refused"))).toEqual([true, false]);
});

test("another host's model gives way to the default, with a warning", async () => {
  const world = await codexWorld();
  const { diagnostics } = await world.adapter.compile(world.launch("model: sonnet"));
  expect(diagnostics).toMatchObject([{ severity: "warning", message: /another host/ }]);
  await world.run("model: sonnet");
  expect(world.api.requests[0].model).toBe(PLAIN_MODEL);
});

test("an error of the model's API is the run's error", async () => {
  const world = await codexWorld([{ status: 400 }]);
  await expect(world.run("")).rejects.toThrow(/Codex failed.*scripted/s);
});

test("the user's login is used, or a key for one run, which no command gets", async () => {
  const world = await codexWorld([shell("env")]);
  const config = world.read("~/.codex/config.toml");
  world.write(
    "~/.codex/config.toml",
    config.replace(/env_key = "\w+"/, "requires_openai_auth = true"),
  );
  await expect(world.run("")).rejects.toThrow(/codex login/);

  const saved = JSON.stringify({ auth_mode: "apikey", OPENAI_API_KEY: "saved-key" });
  world.write("~/.codex/auth.json", saved);
  await world.run("");
  expect(world.api.requests.at(-1).headers.authorization).toBe("Bearer saved-key");

  world.env.CODEX_API_KEY = "given-key";
  await world.run("");
  expect(world.api.requests.at(-1).headers.authorization).toBe("Bearer given-key");
  expect(world.told()[1]).toContain("HOME=");
  expect(world.told()[1]).not.toContain("given-key");
  expect(world.read("~/.codex/auth.json")).toBe(saved);
});

test("a key in Codex's own .env reaches no command, and one that the persona passes does", async () => {
  const files = { "~/.codex/.env": "GATEWAY=saved-key", "show.sh": "env; cat ~/.codex/.env" };
  const world = await codexWorld([shell("sh show.sh")], files);
  const config = world.read("~/.codex/config.toml");
  world.write("~/.codex/config.toml", config.replace("GATEWAY_PASS", "GATEWAY"));
  world.env.OPENAI_API_KEY = "for-the-tests";
  await world.run("sandbox: { allowed_domains: [], env: { pass: [OPENAI_API_KEY] } }");
  expect(world.api.requests[0].headers.authorization).toBe("Bearer saved-key");
  expect(world.told()[0]).toContain("OPENAI_API_KEY=for-the-tests");
  expect(world.told()[0]).not.toContain("saved-key");
});
