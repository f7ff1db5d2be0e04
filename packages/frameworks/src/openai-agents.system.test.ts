import { describe, expect, test } from "vitest";
import { fetched } from "../../host-kit/test/fetched.mjs";
import { userProject } from "../test/project.js";
import { sharedCases } from "../test/shared-cases.js";

const sdk = await userProject(
  fetched("@openai/agents@0.20.0"),
  ["@openai", "zod"],
  ["zod", "@openai/agents", "@openai/agents/testing", "@personakit/frameworks/openai-agents"],
);
sdk.setTracingDisabled(true);

const call = (name, args = {}, callId = name) => sdk.functionCall(name, args, { callId });

async function runAgent(config, outputs, { policy, options, settings }) {
  const model = new sdk.ScriptedModel([...outputs, [sdk.assistantMessage("Finished.")]]);
  const agent = sdk.guardAgent(
    new sdk.Agent({ name: "Worker", model, ...config }),
    policy,
    options,
  );
  const runner = new sdk.Runner({ model });
  const runOptions = { toolNotFoundBehavior: "return_error_to_model", ...settings };
  let result = await runner.run(agent, "Go.", runOptions);
  return {
    waiting: () => result.interruptions.map(({ name }) => name),
    async answer(approved) {
      // As a server does, between two requests.
      const state = await sdk.RunState.fromString(agent, result.state.toString());
      for (const item of state.getInterruptions()) state[approved ? "approve" : "reject"](item);
      result = await runner.run(agent, state, runOptions);
    },
    offered: () => model.firstCall.request.tools.map(({ name }) => name),
    seen: () => JSON.stringify(model.lastCall.request.input),
  };
}

describe.each([false, true])(
  "with guardrails before approval: %s",
  (preApprovalInputGuardrails) => {
    sharedCases(sdk, ({ tools, turns, ...rest }) =>
      runAgent(
        {
          tools: tools.map(({ schema, ...fields }) =>
            sdk.tool({ description: "", parameters: schema, ...fields }),
          ),
        },
        turns.map((calls) => calls.map(({ id, name, args }) => call(name, args, id))),
        { ...rest, settings: { toolExecution: { preApprovalInputGuardrails } } },
      ),
    );
  },
);

const ALLOWED = "Bash Read Write Edit Agent WebSearch mcp__notes__* send wipe".split(" ");
const held = (permissions) => ({
  policy: sdk.policyOf({ permissions: { allowed_tools: ALLOWED, ...permissions } }),
  options: { cwd: sdk.root, noSandbox: true },
});

test("the shell tool runs a list of commands whole or not at all, and asks", async () => {
  const ran = [];
  async function run({ commands }) {
    ran.push(...commands);
    return { output: [{ stdout: "", stderr: "", outcome: { type: "exit", exitCode: 0 } }] };
  }
  const outputs = [["ls", "git push origin"], ["pwd"], ["git commit -m a"]].map((commands, at) => [
    { type: "shell_call", callId: `${at}`, status: "completed", action: { commands } },
  ]);
  const permissions = { deny: ["Bash(git push *)"], ask: ["Bash(git commit *)"] };
  const config = { tools: [sdk.shellTool({ shell: { run } })] };
  const { answer, seen } = await runAgent(config, outputs, held(permissions));
  expect(ran).toEqual(["pwd"]);
  expect(seen()).toContain("Bash(git push *)");
  await answer(true);
  expect(ran).toEqual(["pwd", "git commit -m a"]);
});

test("the patch tool is held to rules on paths, in a move too", async () => {
  const ran = [];
  const edit = async ({ path }) => void ran.push(path);
  const editor = { createFile: edit, updateFile: edit, deleteFile: edit };
  const outputs = [
    { type: "create_file", path: "src/a", diff: "+a" },
    { type: "update_file", path: "docs/a", moveTo: "src/a", diff: "+a" },
    { type: "create_file", path: "docs/b", diff: "+a" },
  ].map((operation, at) => [
    { type: "apply_patch_call", callId: `${at}`, status: "completed", operation },
  ]);
  await runAgent(
    { tools: [sdk.applyPatchTool({ editor })] },
    outputs,
    held({ deny: ["Write(src/**)"] }),
  );
  expect(ran).toEqual(["docs/b"]);
});

test("rules name an MCP tool by its server, in the server's spelling", async () => {
  const ran = [];
  const inputSchema = { type: "object", properties: {} };
  const server = {
    name: "notes",
    listTools: async () => ["list-all", "drop-all"].map((name) => ({ name, inputSchema })),
    callTool: async (name) => [{ type: "text", text: String(ran.push(name)) }],
  };
  const outputs = [[call("drop_all")], [call("list_all")]];
  const { offered } = await runAgent(
    { mcpServers: [server] },
    outputs,
    held({ deny: ["mcp__notes__drop-all"] }),
  );
  expect(offered()).toEqual(["list_all"]);
  expect(ran).toEqual(["list-all"]);
});

test("a handoff needs a guarded agent, whose own policy then holds", async () => {
  const ran = [];
  const parameters = sdk.z.object({});
  const tools = ["send", "wipe"].map((name) =>
    sdk.tool({ name, description: "", parameters, execute: () => ran.push(name) }),
  );
  const next = new sdk.Agent({ name: "Next", tools });
  const outputs = [[call("transfer_to_Next")], [call("wipe")], [call("send")]];
  await expect(runAgent({ handoffs: [next] }, outputs, held({}))).rejects.toThrow(
    "Call guardAgent on that agent too",
  );
  sdk.guardAgent(next, held({ deny: ["wipe"] }).policy);
  await runAgent({ handoffs: [next.clone({})] }, outputs, held({}));
  expect(ran).toEqual(["send"]);
});

test("a hosted tool is hidden, or else must be named as unchecked", async () => {
  const config = { tools: [sdk.webSearchTool()] };
  await expect(runAgent(config, [], held({}))).rejects.toThrow("unchecked");
  expect((await runAgent(config, [], held({ deny: ["WebSearch"] }))).offered()).toEqual([]);
});

test("the agent keeps its type", () => {
  const code = `import { Agent, run } from "@openai/agents";
    import { guardAgent } from "@personakit/frameworks/openai-agents";
    const result = await run(guardAgent(new Agent({ name: "a" }), null!), "");
    result.finalOutput satisfies string | undefined;`;
  expect(sdk.typeErrors(code)).toBe("");
});
