import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import {
  compileFor,
  createGuard,
  decisionEvent,
  formatRefusal,
  reportLimits,
} from "../src/index.js";

const tools = {
  runCommand: { as: "Bash", args: { command: "cmd" } },
  load: { as: "Read", args: { file_path: "from" } },
  save: { as: "Write", args: { file_path: "to", content: "text" } },
};

const toolsOf = ({ cwd, env }) => [
  {
    name: "runCommand",
    call: ({ cmd }) => spawnSync("bash", ["-c", cmd], { cwd, env, encoding: "utf8" }).stdout,
  },
  { name: "load", call: ({ from }) => readFileSync(from, "utf8") },
  {
    name: "save",
    call({ to, text }) {
      mkdirSync(dirname(resolve(to)), { recursive: true });
      writeFileSync(to, text);
    },
  },
];

/** An adapter on the guard, whose tools share no name or argument with ours. */
export function renamingHost(model) {
  const adapter = {
    contract: 1,
    name: "renaming",
    tools,
    compile: ({ policy }) => ({ limits: reportLimits(policy) }),
    async *run(launch, { prompt, approve, history = [], signal, ...turn }) {
      await compileFor(adapter, launch);
      const events = [];
      const onDecision = (record) => events.push(decisionEvent(record));
      const guard = createGuard(launch.policy, { tools, approve, onDecision, shell: "bash" });
      const all = [...toolsOf(launch), ...(turn.tools ?? [])];
      const offered = guard.filter(all).map(({ name }) => name);
      const messages = [...history, prompt];
      const request = {
        model: launch.model,
        system: launch.systemPrompt({ tools: offered }),
        tools: offered,
        messages,
      };
      let reply = await model(request);
      for (; reply.tool && !signal?.aborted; reply = await model(request)) {
        const decision = await guard.decide({ ...reply, cwd: launch.cwd });
        const tool = decision.verdict === "allow" && all.find(({ name }) => name === reply.tool);
        messages.push(
          tool ? await tool.call(decision.input ?? reply.input) : formatRefusal(decision),
        );
      }
      const { text = "" } = reply;
      const status = signal?.aborted ? "stopped" : "completed";
      yield* [
        ...events,
        { type: "text", text },
        { type: "done", status, reply: text, history: [...messages, text] },
      ];
    },
  };
  return adapter;
}
