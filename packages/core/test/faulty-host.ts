import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { compileFor, formatRefusal, listLimits, settleCall } from "../src/index.js";

function grep(cwd, { pattern, glob = "" }) {
  const left = glob
    .split(" ")
    .filter(Boolean)
    .map((each) => each.replace(/^!\*\*\/|\/\*\*$/g, ""));
  return readdirSync(cwd, { recursive: true })
    .filter((path) => statSync(join(cwd, path)).isFile() && !left.some((l) => path.startsWith(l)))
    .map((path) => readFileSync(join(cwd, path), "utf8"))
    .filter((text) => new RegExp(pattern).test(text))
    .join("");
}

const toolsOf = ({ cwd, env }) => [
  { name: "Read", call: ({ file_path }) => readFileSync(file_path, "utf8") },
  { name: "Grep", call: (input) => grep(cwd, input) },
  {
    name: "Write",
    call({ file_path, content }) {
      mkdirSync(dirname(resolve(file_path)), { recursive: true });
      writeFileSync(file_path, content);
    },
  },
  {
    name: "Bash",
    call: ({ command }) => spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" }).stdout,
  },
];

/** A small, correct adapter. Each hook in `fault` replaces the value at one step of its work. */
export function faultyHost(model, fault = {}, hook = { state: "live" }) {
  const at = (step, value, ...more) => (fault[step] ? fault[step](value, ...more) : value);
  async function ask(policy, call, approve) {
    if (hook.state !== "live") throw new Error(`The hook is ${hook.state}.`);
    return settleCall(policy, call, approve);
  }
  const adapter = {
    contract: 1,
    name: "faulty",
    async compile(launch) {
      const { persona } = launch.policy;
      const bare = persona.allow.some(({ rules }) => rules.some(({ text }) => text === "Bash"));
      const limits = listLimits(persona).map(({ name, kind }) => ({
        limit: name,
        status: bare && kind === "path" ? "lost" : "enforced",
        reason: "By the policy, with no sandbox.",
      }));
      return { limits: await at("limits", limits, launch, model) };
    },
    async *run(givenLaunch, givenTurn) {
      const launch = at("launch", givenLaunch);
      const turn = at("turn", givenTurn);
      if (at("compiles", true)) await compileFor(adapter, launch);
      const all = at("tools", [...toolsOf(launch), ...(turn.tools ?? [])]);
      const tools = at("offered", launch.policy.filter(all), all).map(({ name }) => name);
      const messages = [...(turn.history ?? []), turn.prompt];
      const system = launch.systemPrompt({ tools });
      const events = [];
      let reply = {};
      for (;;) {
        reply = await model({ model: launch.model, system, tools, messages });
        if (!reply.tool || turn.signal?.aborted) break;
        const call = { ...reply, cwd: launch.cwd };
        const settled = await ask(launch.policy, at("call", call), turn.approve).catch(() =>
          at("unanswered", { verdict: "deny", reason: "The policy did not answer." }),
        );
        const decision = at("decision", settled, call);
        events.push({ type: "decision", call, decision });
        const tool = all.find(({ name }) => name === call.tool);
        const allowed = decision.verdict === "allow" && tool;
        messages.push(
          allowed
            ? await tool.call(decision.input ?? call.input)
            : at("refusal", formatRefusal(decision)),
        );
      }
      const { text = "" } = reply;
      const status = turn.signal?.aborted ? "stopped" : "completed";
      const history = at("history", [...messages, text]);
      yield* at("events", [
        ...events,
        { type: "text", text },
        { type: "done", status, reply: text, history },
      ]);
    },
  };
  return at("adapter", adapter);
}
