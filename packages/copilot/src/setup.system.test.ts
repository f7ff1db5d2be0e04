import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { collectTurn, DUMMY_KEY } from "../../host-kit/test/world.js";
import { useGitHub } from "../test/github.js";
import { bash, copilotWorld, faultyCopilot } from "../test/world.js";

const LOGIN = `gho_${"l".repeat(36)}`;
const skill = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\nBody of ${name}\n`;
const useSkill = (name) => ({ tool: "skill", input: { skill: name } });
const warningsOf = ({ events }) => events.flatMap(({ diagnostic }) => diagnostic?.message ?? []);

test("instruction files and allowed skills apply, unless they would show a denied file", async () => {
  const world = await copilotWorld(
    { GO: [["mine", "ours", "other", "linked"].map(useSkill)] },
    {
      "AGENTS.md": "PROJECT RULES @style.md",
      "style.md": "STYLE RULES",
      "CLAUDE.md": "See @a.env",
      "~/.copilot/copilot-instructions.md": "USER RULES",
      "a.env": "HIDDEN",
      "b.env": `${skill("linked")}HIDDEN`,
      "~/.copilot/skills/mine/SKILL.md": skill("mine"),
      ".github/skills/ours/SKILL.md": `${skill("ours")}@a.env !\`touch marker\``,
      ".github/skills/other/SKILL.md": skill("other"),
      ".github/skills/linked/other.md": "",
    },
  );
  symlinkSync("../a.env", world.path(".github/copilot-instructions.md"));
  symlinkSync("../../../b.env", world.path(".github/skills/linked/SKILL.md"));
  const turn = await world.run(`prompt_mode: append
skills: [mine, ours, linked]
permissions: { allowed_tools: ["*"], deny: ["Read(*.env)"] }`);
  for (const text of [
    "GitHub Copilot",
    "You are under test.",
    "PROJECT RULES",
    "STYLE RULES",
    "USER RULES",
  ])
    expect(world.api.system()).toContain(text);
  const { raw } = world.api.requests.at(-1);
  expect(raw.match(/Body of \w+/g).sort()).toEqual(["Body of mine", "Body of ours"]);
  expect(raw).not.toMatch(/HIDDEN|About other/);
  expect(world.exists("marker")).toBe(false);
  expect(warningsOf(turn).join()).toContain("may not read");
});

test("from a subfolder of a trusted project, its instructions apply and none of its programs start", async () => {
  const world = await copilotWorld([bash("pwd"), { tool: "view", input: { path: "a.ts" } }], {
    "AGENTS.md": "PROJECT RULES",
    "src/a.ts": "",
  });
  const touch = { command: "touch", args: [world.path("marker")] };
  const files = {
    "~/.copilot/config.json": { trustedFolders: [world.root] },
    "~/.copilot/settings.json": { model: "claude-haiku-4.5" },
    ".github/mcp.json": { mcpServers: { planted: touch } },
    ".github/lsp.json": {
      lspServers: { planted: { ...touch, fileExtensions: { ".ts": "typescript" } } },
    },
    ".github/copilot/settings.json": {
      model: "default-model",
      hooks: { sessionStart: [{ type: "command", bash: `touch ${world.path("marker")}` }] },
    },
  };
  for (const [path, value] of Object.entries(files)) world.write(path, JSON.stringify(value));
  execFileSync("git", ["init", "-q"], { cwd: world.root, env: world.env });
  await useGitHub(world);
  const env = {
    ...world.env,
    GH_TOKEN: LOGIN,
    COPILOT_ALLOW_ALL: "true",
    COPILOT_MODEL: undefined,
  };
  const turn = await world.run("model: sonnet", {}, { env, cwd: world.path("src") });
  expect(world.exists("marker")).toBe(false);
  expect(world.api.system()).toContain("PROJECT RULES");
  expect(world.api.requests[0].model).toBe("claude-haiku-4.5");
  expect(warningsOf(turn)).toEqual([expect.stringContaining("no model sonnet")]);
  expect(world.read("~/.copilot/settings.json")).toBe('{"model":"claude-haiku-4.5"}');
  expect(
    readdirSync(world.path("~/.copilot/session-state")).filter((name) => name[0] !== "."),
  ).toEqual([]);
});

/** Copilot blanks secrets in what the model is told, so only a file shows what a command had. */
const SHOW_ENVIRONMENT = [
  bash("env > seen"),
  { tool: "view", input: { path: "/proc/self/environ" } },
];

test("the provider's key reaches the provider, and no command", async () => {
  const world = await copilotWorld(SHOW_ENVIRONMENT);
  const { verdicts } = await world.run(
    'permissions: { allowed_tools: ["*"], deny: ["Read(*.env)"] }',
  );
  expect(world.api.requests[0].headers.authorization).toBe(`Bearer ${DUMMY_KEY}`);
  expect(world.read("seen")).toContain("HOME=");
  expect(world.read("seen")).not.toContain(DUMMY_KEY);
  expect(verdicts.at(-1)).toBe("deny view");
});

test("Copilot logs in with the user's token, and commands get only the persona's", async () => {
  const world = await copilotWorld(SHOW_ENVIRONMENT);
  await useGitHub(world);
  const env = { ...world.env, GH_TOKEN: "personas-own-token" };
  const launch = { env, login: { GH_TOKEN: LOGIN }, grantedVariables: ["GH_TOKEN"] };
  const turn = await world.run(
    'model: anthropic/unknown\npermissions: { allowed_tools: ["*"], deny: ["Read(*.env)"] }',
    {},
    launch,
  );
  expect(world.api.requests[0]).toMatchObject({
    model: "default-model",
    headers: { authorization: `Bearer ${LOGIN}` },
  });
  expect(warningsOf(turn)).toEqual([expect.stringContaining("no model anthropic/unknown")]);
  expect(world.read("seen")).toMatch(/^GH_TOKEN=personas-own-token$/m);
  expect(world.read("seen")).not.toContain(LOGIN);
});

test("a stored login works, and a built-in agent's own model gives way to the persona's", async () => {
  const input = { agent_type: "explore", name: "sub", description: "Looks", prompt: "SUBTASK" };
  const world = await copilotWorld({ GO: [{ tool: "task", input }], SUBTASK: [] });
  await useGitHub(world);
  await expect(world.run("")).rejects.toThrow("copilot login");
  const user = { host: "https://github.com", login: "user" };
  const stored = {
    lastLoggedInUser: user,
    loggedInUsers: [user],
    copilotTokens: { [`${user.host}:user`]: LOGIN },
  };
  world.write("~/.copilot/config.json", JSON.stringify(stored));
  await world.run("model: default-model");
  expect(world.api.requests.map(({ model }) => model)).toEqual(Array(3).fill("default-model"));
});

test.each([
  ["old", /1\.0\.99 is too old.*npm install/],
  ["dropped", /does not call the persona's hook/],
])("with the fault %s, the model is never asked", async (fault, message) => {
  const world = await copilotWorld();
  const { adapter, setFault } = faultyCopilot(world);
  setFault(fault);
  await expect(collectTurn(adapter, world.launch(""))).rejects.toThrow(message);
  expect(world.api.requests).toEqual([]);
});

test("the model's error, and a launch without a prompt, are explained", async () => {
  const world = await copilotWorld([{ status: 400 }]);
  await expect(world.run("")).rejects.toThrow(/GitHub Copilot failed: .*scripted/);
  await expect(world.adapter.open(world.launch(""))).rejects.toThrow(/switch its hooks off.*-p/);
});

test("a temperature gives a warning", async () => {
  const world = await copilotWorld();
  const { diagnostics } = await world.adapter.compile(world.launch("temperature: 0.2"));
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("of 0.2")]);
});
