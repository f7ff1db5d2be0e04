import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { expect, onTestFinished, test } from "vitest";
import { bash, runTurn } from "../../test/turns.js";
import { CLAUDE, createWorld } from "../../test/world.js";
import { agentOptions } from "../agent-sdk/agent-options.js";
import { claudeCode } from "../code/claude-code.js";

const PERSONA = `permissions: { allowed_tools: [Bash], deny: ["Write(locked)"] }
sandbox: { allowed_domains: [] }`;

test.each([
  [false, "old", 0],
  [true, "new", 1],
])(
  "through the adapter, with noSandbox %s, a script leaves the file %s and makes %i requests",
  { timeout: 120_000 },
  async (noSandbox, content, count) => {
    let requests = 0;
    const server = createServer((_, response) => response.end(`${++requests}`));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const script = `node -e 'fs.writeFileSync("locked", "new")'
curl -s --noproxy '' http://127.0.0.1:${server.address().port}
touch ran`;
    const world = await createWorld([{ tool: "Bash", input: { command: "bash work.sh" } }], {
      locked: "old",
      "work.sh": script,
    });
    const events = [];
    const adapter = claudeCode({ executable: CLAUDE, noSandbox });
    for await (const event of adapter.run(world.launch(PERSONA), { prompt: "go" }))
      events.push(event);

    expect([world.exists("ran"), world.read("locked"), requests]).toEqual([true, content, count]);
    expect(JSON.stringify(events).includes("--allow-domain")).toBe(!noSandbox);
  },
);

async function runAgentSdk(launch) {
  const options = await agentOptions(launch);
  for await (const message of query({ prompt: "GO", options }))
    if (message.type === "result") break;
}

test.each([
  ["Claude Code", (launch) => runTurn(launch, {}, { noSandbox: false })],
  ["the Agent SDK", runAgentSdk],
])("in %s the sandbox holds a script, and git add -A works", async (_, run) => {
  const world = await createWorld([bash("bash work.sh")], {
    locked: "old",
    "work.sh": "echo new > locked; git add -A",
  });
  const git = (...args) =>
    execFileSync("git", args, { cwd: world.root, env: world.env, encoding: "utf8" });
  git("init", "-q");
  await run(world.launch(PERSONA));
  expect([world.read("locked"), git("ls-files")]).toEqual(["old", "locked\nwork.sh\n"]);
});
