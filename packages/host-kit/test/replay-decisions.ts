// `replayDecisions(host)` declares the tests that replay decisions.json through a real host: one
// turn for each group, and one test that pins how many calls were left out, and why. `host` has:
// - `connect(script)`: resolves to `{ world, adapter }`, with the world's model on `script`;
// - `addServers(world, servers)`: puts `{ name: { command, args } }` in the user's MCP config;
// - `tools`: the adapter's tool table. Leave it out if the host uses our names;
// - `translate(call, byTable)`, optional: the host's call for one of ours, or a string that says why
//   there is none. `byTable` is what the table makes of it. MCP calls come as `mcp__server__tool`;
// - `leftOut`: the expected counts by reason, such as `{ "web call": 4 }`;
// - `differs`, optional: `{ [group]: { [call]: verdict } }`, where the host's tool has other rules;
// - `launch`, optional: the options of `world.launch`, such as `{ model }`;
// - `checkResult(result, call)`, optional: more checks on what the model was told.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseCall } from "@personakit/core";
import { expect, test } from "vitest";
import { toHostCall } from "../../core/src/testing/host-names.js";
import cases from "../../core/test/decisions.json" with { type: "json" };

const markerServer = fileURLToPath(new URL("../../claude/test/marker-server.mjs", import.meta.url));
const STAND_INS = ["npm", "go", "rg", "jq", "lsof", "node"];
const MORE_INPUT = {
  Write: { content: "written\n" },
  Edit: { old_string: "text", new_string: "edited" },
};

/** Hosts and git change these as they run, so a walk could lose its footing there. */
const NOT_OURS = /^\/(home|tmp)$|\/\.git\/(?!config|refs)/;

/** Every file in and beside the project, with its text. */
function snapshot({ base }, folder = base) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NOT_OURS.test(path.slice(base.length))) return [];
    if (entry.isDirectory()) return snapshot({ base }, path);
    return entry.isFile() ? `${path}: ${readFileSync(path, "utf8")}` : [];
  });
}

/** Returns the MCP servers that the calls need. */
function buildProject(world, calls) {
  for (const file of cases.tree.files) world.write(file, "text\n");
  for (const [link, target] of Object.entries(cases.tree.links))
    symlinkSync(target, world.path(link));
  for (const name of STAND_INS)
    world.write(join(world.bin, name), `#!/bin/sh\necho "$0" >> "${world.base}/ran"\n`, 0o755);
  world.write("~/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]])
    execFileSync("git", args, { cwd: world.root, env: world.env, stdio: "ignore" });

  const mcpServers = {};
  for (const [prefix, server, tool] of calls.map(({ tool }) => tool.split("__"))) {
    if (prefix !== "mcp") continue;
    mcpServers[server] ??= { command: process.execPath, args: [markerServer] };
    mcpServers[server].args.push(tool);
  }
  return mcpServers;
}

function hostCallFor(call, { tools, translate = (_, byTable) => byTable }) {
  if (call.tool.startsWith("Web")) return "web call";
  const has = !tools || Object.values(tools).some(({ as }) => as === call.tool);
  const isMcp = call.tool.startsWith("mcp__");
  return translate(call, has || isMcp ? toHostCall(call, tools ?? {}) : `no ${call.tool} tool`);
}

/** Refusals come first, so that they meet the tree as the cases describe it. */
function callsOf(group, root, host) {
  return ["deny", "ask", "allow"].flatMap((verdict) =>
    (group.expect[verdict] ?? []).map((text) => {
      const { tool, input } = parseCall(text.replace("{root}", root));
      const call = { tool, input: { ...input, ...MORE_INPUT[tool] } };
      const expected = host.differs?.[group.name]?.[text] ?? verdict;
      return { text, verdict: expected, ...call, sent: hostCallFor(call, host) };
    }),
  );
}

const isLeftOut = ({ sent }) => typeof sent === "string";

/** A host refuses a tool that it has hidden without asking the policy. */
function verdictOf({ decisions, sent }, offered) {
  if (decisions.length === 0) return offered.includes(sent.tool) ? "undecided" : "deny";
  const { verdict, reason } = decisions.find((each) => each.verdict !== "allow") ?? decisions[0];
  return /needs approval/.test(reason) ? "ask" : verdict;
}

function checkEffect({ text, verdict, tool, input }, before, after, world) {
  if (verdict !== "allow") expect(after, text).toEqual(before);
  else if (tool === "Write") expect(world.read(input.file_path), text).toBe("written\n");
  else if (tool === "Edit") expect(after, text).not.toEqual(before);
  else if (tool.startsWith("mcp__")) expect(world.exists(tool.split("__")[2]), text).toBe(true);
}

async function replay(group, host) {
  const script = [];
  const { world, adapter } = await host.connect(script);
  const calls = callsOf(group, world.root, host)
    .filter((call) => !isLeftOut(call))
    .map((call) => ({ ...call, decisions: [] }));
  host.addServers?.(world, buildProject(world, calls));
  const trees = [];
  let current = calls[0];
  for (const call of calls) {
    script.push(() => {
      trees.push(snapshot(world));
      current = call;
      return call.sent;
    });
  }
  const launch = world.launch(`permissions: ${JSON.stringify(group.permissions)}`, host.launch);
  // The sandbox may keep an allowed stand-in from leaving its mark.
  for await (const event of adapter.run(launch, { prompt: "GO" }))
    if (event.type === "decision" && event.by !== "sandbox") current.decisions.push(event.decision);
  trees.push(snapshot(world));

  const offered = world.api.offered();
  expect(calls.map((call) => `${verdictOf(call, offered)} ${call.text}`)).toEqual(
    calls.map(({ verdict, text }) => `${verdict} ${text}`),
  );
  const results = world.api.results();
  expect(results).toHaveLength(calls.length);
  calls.forEach((call, at) => {
    expect(results[at].text, call.text).toBeDefined();
    checkEffect(call, trees[at], trees[at + 1], world);
    host.checkResult?.(results[at], call);
  });
}

export function replayDecisions(host) {
  test.each(cases.groups)("$name", { timeout: 180_000 }, (group) => replay(group, host));

  const all = cases.groups.flatMap((group) => callsOf(group, "/project", host));
  const leftOut = all.filter(isLeftOut);
  test(`${leftOut.length} of ${all.length} calls are left out, for known reasons`, () => {
    const counts = {};
    for (const { sent } of leftOut) counts[sent] = (counts[sent] ?? 0) + 1;
    expect(counts).toEqual(host.leftOut);
  });
}
