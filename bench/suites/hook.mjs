import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { loadLines } from "../lines.mjs";
import { compare, median, perProcess } from "../measure.mjs";
import { inputOf, PEER_HOOK, REFUSED_LINE } from "../peer-hook.mjs";
import { cli, fixture, temporaryProject } from "../setup.mjs";

const CALLS = 60;
const SAMPLED_LINES = 40;

/** The Claude Code that this project installed. */
function installedClaude() {
  const here = createRequire(new URL("../../packages/claude/", import.meta.url));
  const wrapper = createRequire(here.resolve("@anthropic-ai/claude-code/package.json"));
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  return join(dirname(wrapper.resolve(`${name}/package.json`)), "claude");
}

/** The median milliseconds from a model's Read call to its result, in one real session. */
async function perToolCall(program, args, { cwd, env }) {
  const times = [];
  const results = [];
  let sentAt;
  const server = createServer(async (request, response) => {
    const now = performance.now();
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const { model, messages } = await json(request);
    if (sentAt) {
      times.push(now - sentAt);
      results.push(JSON.stringify(messages.findLast(({ role }) => role === "user")));
    }
    const send = (type, data) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    const [at, usage] = [times.length, { input_tokens: 1, output_tokens: 1 }];
    const input = JSON.stringify({ file_path: join(cwd, `${at}.txt`) });
    const [block, delta, stop_reason] =
      at < CALLS
        ? [
            { type: "tool_use", id: `toolu_${at}`, name: "Read", input: {} },
            { type: "input_json_delta", partial_json: input },
            "tool_use",
          ]
        : [{ type: "text", text: "" }, { type: "text_delta", text: "done" }, "end_turn"];
    response.writeHead(200, { "content-type": "text/event-stream" });
    send("message_start", {
      message: { id: `msg_${at}`, role: "assistant", model, content: [], usage },
    });
    send("content_block_start", { index: 0, content_block: block });
    send("content_block_delta", { index: 0, delta });
    send("content_block_stop", { index: 0 });
    send("message_delta", { delta: { stop_reason }, usage });
    send("message_stop");
    response.end();
    sentAt = performance.now();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const ANTHROPIC_BASE_URL = `http://127.0.0.1:${server.address().port}`;
  const stdio = ["ignore", "ignore", "inherit"];
  await once(spawn(program, args, { cwd, env: { ...env, ANTHROPIC_BASE_URL }, stdio }), "exit");
  server.close();
  assert.equal(results.filter((text) => text.includes("contents")).length, CALLS);
  return median(times);
}

export default async function hook() {
  const cwd = temporaryProject([".git/HEAD", "src/app.ts"]);
  const env = { PATH: process.env.PATH, HOME: temporaryProject([]) };
  const input = inputOf(REFUSED_LINE, cwd);
  const options = { cwd, env, input };
  const node = ["-e", "0"];
  const ours = [cli, "hook", fixture("reviewer.md")];
  const time = await compare(
    {
      node: perProcess(node, options),
      ours: perProcess(ours, { ...options, expect: /"deny"/ }),
      peer: perProcess(PEER_HOOK, { ...options, expect: /"deny"/ }),
    },
    { rounds: 25 },
  );
  const { lines, source } = loadLines();
  // Each round takes another line, from all over the list.
  const onLines = (args) => {
    let round = 0;
    return () => {
      const { command } = lines[Math.floor((round++ * lines.length) / SAMPLED_LINES)];
      return perProcess(args, {
        cwd,
        env,
        input: inputOf(command.replaceAll("{root}", cwd), cwd),
      })();
    };
  };
  const sampled = await compare(
    { node: onLines(node), ours: onLines(ours), peer: onLines(PEER_HOOK) },
    { rounds: SAMPLED_LINES, warmUp: 0 },
  );
  const memoryOf = (args) => () => {
    const withProbe = ["--require", fixture("print-memory.cjs"), ...args];
    const { status, stderr } = spawnSync(process.execPath, withProbe, options);
    assert.equal(status, 0);
    return Number(`${stderr}`.split("\n").at(-1)) / 2 ** 20;
  };
  const memory = await compare(
    { node: memoryOf(node), ours: memoryOf(ours) },
    { rounds: 5, warmUp: 0 },
  );

  for (let at = 0; at < CALLS; at++) writeFileSync(join(cwd, `${at}.txt`), "contents");
  writeFileSync(
    join(cwd, "reader.md"),
    '---\npermissions: {allowed_tools: [Read], deny: ["Read(**/.env*)"]}\n---\nYou read.',
  );
  const claude = installedClaude();
  const session = {
    cwd,
    env: {
      PATH: "/usr/bin:/bin",
      HOME: env.HOME,
      ANTHROPIC_API_KEY: "dummy-key",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
  };
  const alone = [
    "-p",
    "go",
    "--tools=Read",
    "--system-prompt=You read.",
    "--no-session-persistence",
    "--permission-mode=dontAsk",
    "--output-format=stream-json",
    "--verbose",
  ];
  const call = await compare(
    {
      ours: () =>
        perToolCall(process.execPath, [fixture("run-persona.mjs"), "reader.md", claude], session),
      alone: () => perToolCall(claude, alone, session),
    },
    { rounds: 5, warmUp: 0 },
  );

  const peerHook = { peer: time.peer - time.node, peerName: "cc-safety-net's hook, above node" };
  return [
    { name: "persona hook, above node", ours: time.ours - time.node, ...peerHook, atMost: 0.5 },
    {
      name: `persona hook, above node, ${SAMPLED_LINES} of ${source}`,
      ours: sampled.ours - sampled.node,
      ...peerHook,
      peer: sampled.peer - sampled.node,
      atMost: 0.5,
    },
    {
      name: "persona hook, memory",
      ours: memory.ours,
      peer: memory.node,
      peerName: "node -e 0",
      unit: "MB",
      atMost: 1.3,
    },
    {
      name: "persona run, a whole tool call",
      ours: call.ours,
      peer: call.alone,
      peerName: "Claude Code alone",
    },
    {
      name: "persona run, added to a call",
      ours: call.ours - call.alone,
      peer: time.peer,
      peerName: "cc-safety-net's hook",
      atMost: 0.1,
    },
  ];
}
