import { expect, test } from "vitest";
import { commitAll, pipelineFile, prompt } from "../../../packages/pipeline/test/scripted-run.js";
import { FILESYSTEM } from "../test/servers.js";
import { openTerminal } from "../test/terminal.js";

const wide = (name) => `---\nname: ${name}\ndescription: Wide\ntools: [Read, Write]\n---\nWIDE\n`;
const FILES = {
  ".claude/agents/navigator.md": wide("navigator"),
  ".claude/agents/auditor.md": wide("auditor"),
  ".agents/pipelines/flow.yaml": pipelineFile([prompt("a", "navigator")]),
  ".agents/pipelines/pair.yml": pipelineFile([
    prompt("a", "navigator"),
    prompt("b", "auditor"),
  ]).replace("flow", "pair"),
  "servers.json": JSON.stringify({
    mcpServers: { fs: { command: FILESYSTEM[0], args: FILESYSTEM.slice(1) } },
  }),
};
const QUESTION = /built-in navigator → the project's navigator\n! tools +\+ Write.*\(y\/N\)$/s;

async function start(args) {
  const terminal = await openTerminal(["The reply."], FILES);
  commitAll(terminal.root, terminal.env);
  terminal.start(args);
  return terminal;
}

const COMMANDS = [
  ["run navigator -p Go", /The reply\.\n.*persona log \w{8}\nstatus 0/],
  ["chat --persona navigator", /navigator>$/],
  ["mcp navigator --config servers.json --http 0", /Listening on/],
  ["export navigator --to claude --name scout", /scout subagent\.\nstatus 0/],
  ["pipeline run flow", /The run completed.*status 0/s],
];

test.each(COMMANDS)("%s asks, and works after a yes", async (args, working) => {
  const { sees, type, api } = await start(args);
  await sees(QUESTION);
  expect(api.requests).toEqual([]);
  type("y");
  await sees(working);
});

test.each(COMMANDS)("%s does nothing after a bare Enter", async (args) => {
  const { sees, type, api, exists } = await start(args);
  await sees(QUESTION);
  type("");
  await sees(/--trust-project.*status 2/s);
  expect([api.requests, exists("~/.claude/agents")]).toEqual([[], false]);
});

test.each(COMMANDS)("%s --trust-project does not ask", async (args, working) => {
  const { sees, screen } = await start(`${args} --trust-project`);
  await sees(working);
  expect(screen()).not.toContain("wider");
});

test.each(["pipeline run pair", "chat --persona navigator"])(
  "Ctrl-C at the question ends %s",
  async (args) => {
    const { sees, press, screen, api } = await start(args);
    await sees(QUESTION);
    press("C-c");
    await sees(/status [1-9]/);
    expect(screen()).not.toContain("auditor");
    expect(api.requests).toEqual([]);
  },
);

test("in a chat, a no keeps the persona, and a yes leads on to the switch", async () => {
  const { sees, type, api } = await start("chat --persona planner");
  await sees(/planner>$/);
  type("/persona navigator");
  await sees(QUESTION);
  type("n");
  await sees(/--trust-project.*planner>$/s);
  type("/persona navigator");
  await sees(/Use the project's navigator\? \(y\/N\)$/);
  type("y");
  await sees(/Switch to navigator\? \(y\/N\)$/);
  type("y");
  await sees(/navigator>$/);
  type("Go");
  await sees(/The reply\.\nnavigator>$/);
  expect(api.system()).toContain("WIDE");
});

test("a yes is remembered until the persona widens", async () => {
  const { sees, type, write } = await start("run navigator -p Go");
  await sees(QUESTION);
  type("y");
  await sees(/status 0/);
  type("clear; persona run navigator -p Go; echo second $?");
  await sees(/second 0/);
  write(".claude/agents/navigator.md", wide("navigator").replace("Write", "Write, WebSearch"));
  type("clear; persona run navigator -p Go");
  await sees(/trusted navigator → the project's navigator\n! tools +\+ WebSearch.*\(y\/N\)$/s);
});
