import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fetched } from "../../host-kit/test/fetched.mjs";
import { PACKAGE, userProject } from "../test/project.js";
import { sharedCases } from "../test/shared-cases.js";

const IMPORTS = ["zod", "ai", "ai/test", "@personakit/frameworks/ai-sdk"];
const six = await userProject(join(PACKAGE, "node_modules"), ["ai", "zod"], IMPORTS);
const seven = await userProject(fetched("ai@7.1.24"), ["ai", "zod"], IMPORTS);

function scriptedModel(sdk, turns) {
  const left = [...turns];
  return new (sdk.MockLanguageModelV4 ?? sdk.MockLanguageModelV3)({
    async doGenerate() {
      const calls = left.shift()?.map(({ id, name, args }) => ({
        type: "tool-call",
        toolCallId: id,
        toolName: name,
        input: JSON.stringify(args),
      }));
      return {
        content: calls ?? [{ type: "text", text: "Finished." }],
        finishReason: { unified: calls ? "tool-calls" : "stop" },
        usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
        warnings: [],
      };
    },
  });
}

async function start(sdk, { policy, options, tools, turns, settings }) {
  const model = scriptedModel(sdk, turns);
  const entries = tools.map(({ name, schema, ...rest }) => [
    name,
    sdk.tool({ inputSchema: schema, ...rest }),
  ]);
  const guarded = sdk.guardTools(Object.fromEntries(entries), policy, options);
  const messages = [{ role: "user", content: "Go." }];
  let requests = [];
  async function generate() {
    const stopWhen = sdk.stepCountIs(9);
    const result = await sdk.generateText({
      model,
      tools: guarded,
      messages,
      stopWhen,
      ...settings,
    });
    messages.push(...(result.responseMessages ?? result.response.messages));
    requests = result.content.filter(({ type }) => type === "tool-approval-request");
  }
  await generate();
  return {
    waiting: () => requests.map(({ toolCall }) => toolCall.toolName),
    answer(approved) {
      const content = requests.map(({ approvalId }) => ({
        type: "tool-approval-response",
        approvalId,
        approved,
      }));
      messages.push({ role: "tool", content });
      return generate();
    },
    offered: () => model.doGenerateCalls[0].tools.map(({ name }) => name),
    seen: () => JSON.stringify(model.doGenerateCalls.at(-1).prompt),
  };
}

async function sendOnce(sdk, permissions, { settings, ...own }) {
  const ran = [];
  const agent = await start(sdk, {
    policy: sdk.policyOf({ permissions: { allowed_tools: ["send"], ...permissions } }),
    tools: [{ name: "send", schema: sdk.z.object({}), execute: () => ran.push("send"), ...own }],
    turns: [[{ id: "1", name: "send", args: {} }]],
    settings,
  });
  return { ...agent, ran };
}

describe.each([
  [6, six],
  [7, seven],
])("version %i", (_version, sdk) => {
  sharedCases(sdk, (script) => start(sdk, script));

  test("a tool's own needsApproval still asks", async () => {
    const { ran, waiting, answer } = await sendOnce(sdk, {}, { needsApproval: true });
    expect([ran, waiting()]).toEqual([[], ["send"]]);
    await answer(true);
    expect(ran).toEqual(["send"]);
  });

  test("a streaming tool gives its last value", async () => {
    async function* execute() {
      yield "sending";
      yield "delivered";
    }
    expect((await sendOnce(sdk, {}, { execute })).seen()).toContain("delivered");
  });

  test("a tool that runs elsewhere is refused unless it is named as unchecked", () => {
    const tools = { pick: sdk.tool({ inputSchema: sdk.z.object({}) }) };
    const guard = (permissions, options) =>
      sdk.guardTools(
        tools,
        sdk.policyOf({ permissions: { allowed_tools: ["pick"], ...permissions } }),
        options,
      );
    expect(() => guard({})).toThrow('unchecked: ["pick"]');
    expect(guard({}, { unchecked: ["pick"] })).toEqual(tools);
    expect(() => guard({ ask: ["pick"] }, { unchecked: ["pick"] })).toThrow("Leave the tool out");
  });
});

test.each(["approved", "not-applicable"])(
  "toolApproval: %s does not answer an ask",
  async (status) => {
    const settings = { toolApproval: () => status };
    const { ran, seen } = await sendOnce(seven, { ask: ["send"] }, { settings });
    expect(ran).toEqual([]);
    expect(seen()).toContain("Nobody gave it");
  },
);

test("the tools keep their types", () => {
  const code = `import { generateText, tool } from "ai";
    import { z } from "zod";
    import { guardTools } from "@personakit/frameworks/ai-sdk";
    const send = tool({ inputSchema: z.object({ to: z.string() }), execute: async () => 1 });
    const result = await generateText({ model: "m", prompt: "", tools: guardTools({ send }, null!) });
    result.staticToolCalls[0].input.to satisfies string;`;
  expect(seven.typeErrors(code)).toBe("");
});
