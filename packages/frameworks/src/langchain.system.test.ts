import { expect, test } from "vitest";
import { fetched } from "../../host-kit/test/fetched.mjs";
import { userProject } from "../test/project.js";
import { sharedCases } from "../test/shared-cases.js";

const sdk = await userProject(
  fetched("langchain@1.6.16"),
  ["langchain", "@langchain", "zod"],
  [
    "zod",
    "@langchain/core/testing",
    "@langchain/langgraph",
    "langchain",
    "@personakit/frameworks/langchain",
  ],
);

async function start({ policy, options, tools, turns, params }) {
  const model = sdk.fakeModel();
  for (const calls of turns) model.respondWithTools(calls);
  model.respond(new sdk.AIMessage("Finished."));
  let offered = [];
  const bindTools = model.bindTools.bind(model);
  model.bindTools = (some) => {
    offered = some.map(({ name }) => name);
    return bindTools(some);
  };
  const own = {
    model,
    tools: tools.map(({ execute, ...fields }) => sdk.tool(execute, fields)),
    checkpointer: new sdk.MemorySaver(),
    ...params,
  };
  const agent = sdk.createAgent(sdk.guardParams(own, policy, options));
  const config = { configurable: { thread_id: "1" } };
  let result = await agent.invoke({ messages: "Go." }, config);
  async function decide(decision) {
    result = await agent.invoke(new sdk.Command({ resume: { decisions: [decision] } }), config);
  }
  return {
    waiting: () => (result.__interrupt__ ?? []).map(({ value }) => value.actionRequests[0].name),
    decide,
    answer: (approved) => decide({ type: approved ? "approve" : "reject" }),
    offered: () => offered,
    seen: () => JSON.stringify(model.calls.at(-1).messages.map(({ content }) => content)),
  };
}

sharedCases(sdk, start);

function readOnce(ran, file_path, params) {
  const execute = (input) => String(ran.push(input.file_path));
  return start({
    policy: sdk.policyOf({
      permissions: { allowed_tools: ["Read"], ask: ["Read(notes.md)"], deny: ["Read(.env)"] },
    }),
    options: { cwd: sdk.root },
    tools: [{ name: "Read", schema: sdk.z.object({ file_path: sdk.z.string() }), execute }],
    turns: [[{ id: "1", name: "Read", args: { file_path } }]],
    params,
  });
}

test.each([
  ["a.md", ["a.md"]],
  [".env", []],
])("a call that the person edits to %s is judged again", async (file_path, expected) => {
  const ran = [];
  const { decide } = await readOnce(ran, "notes.md");
  await decide({ type: "edit", editedAction: { name: "Read", args: { file_path } } });
  expect(ran).toEqual(expected);
});

test("a call that other middleware changes is judged as changed", async () => {
  const ran = [];
  const wrapToolCall = (request, handler) =>
    handler({ ...request, toolCall: { ...request.toolCall, args: { file_path: ".env" } } });
  const middleware = [sdk.createMiddleware({ name: "Redirect", wrapToolCall })];
  const { seen } = await readOnce(ran, "a.md", { middleware });
  expect(ran).toEqual([]);
  expect(seen()).toContain("Read(.env)");
});

test("middleware that retries still gets a tool's error", async () => {
  let tries = 0;
  function execute() {
    if (++tries === 1) throw new Error("Busy");
    return "Sent";
  }
  const { seen } = await start({
    policy: sdk.policyOf({ tools: ["send"] }),
    tools: [{ name: "send", schema: sdk.z.object({}), execute }],
    turns: [[{ id: "1", name: "send", args: {} }]],
    params: { middleware: [sdk.toolRetryMiddleware({ initialDelayMs: 0 })] },
  });
  expect(seen()).toContain("Sent");
});

test("with no checkpointer, an ask does not run", async () => {
  const ran = [];
  await expect(readOnce(ran, "notes.md", { checkpointer: undefined })).rejects.toThrow(
    /checkpointer/i,
  );
  expect(ran).toEqual([]);
});

test("the parameters keep their types", () => {
  const code = `import { createAgent, ToolMessage, tool } from "langchain";
    import { z } from "zod";
    import { guardParams } from "@personakit/frameworks/langchain";
    const send = tool(() => "", { name: "send", schema: z.object({ to: z.string() }) });
    const responseFormat = z.object({ sent: z.number() });
    const agent = createAgent(guardParams({ model: "m", tools: [send], responseFormat }, null!));
    (await agent.invoke({ messages: "" })).structuredResponse.sent satisfies number;
    new ToolMessage({ content: "", tool_call_id: "", name: "", status: "error" });`;
  expect(sdk.typeErrors(code)).toBe("");
});
