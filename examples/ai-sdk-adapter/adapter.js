/** @import { Adapter, CallerTool, Launch, RunEvent, Turn } from "@personakit/core" */
/** @import { Sandbox } from "@personakit/sandbox" */
import { resolve } from "node:path";
import {
  compileFor,
  createGuard,
  decisionEvent,
  formatRefusal,
  PersonaError,
} from "@personakit/core";
import { blockEvent, planSandbox } from "@personakit/sandbox";
import { jsonSchema, stepCountIs, streamText } from "ai";
import { hostTools } from "./tools.js";

/**
 * Runs personas on the Vercel AI SDK. Without a `provider`, model ids go to the SDK's default one.
 * @param {{ provider?: (id: string) => import("ai").LanguageModel }} [options]
 * @returns {Adapter}
 */
export default function aiSdk({ provider = (id) => id } = {}) {
  return {
    contract: 1,
    name: "ai-sdk",
    compile: (launch) => planSandbox(launch),
    async *run(launch, turn) {
      await compileFor(aiSdk(), launch);
      if (!launch.model)
        throw PersonaError.of("no-model", "ai-sdk needs a model. Name one with --model.");
      /** @type {RunEvent[]} */
      const decided = [];
      const sandbox = planSandbox(launch).open({
        onBlock: (block) => decided.push(blockEvent(block)),
      });
      try {
        yield* converse(launch, turn, { model: provider(launch.model), sandbox, decided });
      } finally {
        await sandbox.close();
      }
    },
  };
}

/**
 * @param {Launch} launch
 * @param {Turn} turn
 * @param {{ model: import("ai").LanguageModel, sandbox: Sandbox, decided: RunEvent[] }} parts
 * @returns {AsyncGenerator<RunEvent>}
 */
async function* converse(launch, turn, { model, sandbox, decided }) {
  const { prompt, approve, history = [], keepHistory, tools = [], signal } = turn;
  const { policy, cwd } = launch;
  const own = hostTools(sandbox, signal);
  const all = [...own, ...tools];
  const guard = createGuard(sandbox.policy, {
    approve,
    shell: "bash",
    onDecision: (record) => decided.push(decisionEvent(record)),
  });

  /** @type {(tool: CallerTool, input: Record<string, unknown>) => Promise<string>} */
  async function runTool(tool, input) {
    // The path that is checked must be the very path that is opened.
    if (own.includes(tool) && tool.name !== "Bash")
      input = { ...input, file_path: resolve(cwd, /** @type {string} */ (input.file_path)) };
    const decision = await guard.decide({ tool: tool.name, input, cwd });
    signal?.throwIfAborted();
    if (decision.verdict !== "allow") throw new Error(formatRefusal(decision));
    return tool.call(decision.input ?? input);
  }

  // The SDK starts a reply's calls together. In a row, none can move a link under another.
  let last = Promise.resolve("");
  const offered = guard.filter(all).map((tool) => [
    tool.name,
    {
      description: tool.description,
      inputSchema: jsonSchema(tool.inputSchema),
      execute: (/** @type {Record<string, unknown>} */ input) =>
        (last = last.catch(() => "").then(() => runTool(tool, input))),
    },
  ]);
  const earlier = /** @type {import("ai").ModelMessage[]} */ (history);
  const messages = earlier.concat({ role: "user", content: prompt });
  /** @type {import("ai").StepResult<import("ai").ToolSet> | undefined} */
  let step;
  const { fullStream } = streamText({
    model,
    system: launch.systemPrompt({ tools: all.map(({ name }) => name) }) || undefined,
    temperature: policy.persona.temperature,
    messages,
    tools: Object.fromEntries(offered),
    stopWhen: stepCountIs(100),
    abortSignal: signal,
    onStepFinish: (finished) => {
      step = finished;
    },
    onError: () => {}, // Thrown below.
  });
  for await (const part of fullStream) {
    yield* decided.splice(0);
    if (part.type === "text-delta") yield { type: "text", text: part.text };
    if (part.type === "error") throw part.error;
  }
  yield {
    type: "done",
    status: signal?.aborted || step?.toolCalls.length ? "stopped" : "completed",
    reply: step?.text ?? "",
    history: keepHistory ? messages.concat(step?.response.messages ?? []) : undefined,
  };
}
