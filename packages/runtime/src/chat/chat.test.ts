import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createGuard, listLimits } from "@personakit/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { startChat } from "./chat.js";

const persona = (name, keys, body = `You are ${name}.`) => ({
  [`.mew/personas/${name}/PERSONA.md`]: `---\nname: ${name}\n${keys}\n---\n${body}\n`,
});
const FILES = {
  "PLAN.md": "1. Build",
  ".env": "KEY=1",
  ...persona("reader", "mew: { tools: [read], template: true }", "Turn {{ session_id }}"),
  ...persona("free", "mew: { tools: [read, switch_persona], transitions: { confirm: false } }"),
  ...persona("pinned", "model: haiku"),
  ...persona("careful", 'permissions: { allowed_tools: ["*"], deny: ["Read(.env)"] }'),
  ...persona("lossy", "mew: { tools: [read] }"),
  ...persona("scoped", 'token_scopes: ["issues:read@ABSENT_TOKEN"]'),
  ...persona("abroad", "adapter: other"),
};

/** A prompt of the form `tool {json}; tool {json}` calls the caller's tools. */
function scriptedAdapter(name, turns) {
  return {
    contract: 1,
    name,
    compile: ({ policy: { persona } }) => ({
      limits: listLimits(persona).map((limit) => ({
        limit: limit.name,
        status: persona.name === "lossy" ? "lost" : "enforced",
        reason: "Scripted.",
      })),
    }),
    async *run(launch, { prompt, history = [], tools }) {
      const system = launch.systemPrompt({ tools: [], sessionId: String(history.length) });
      turns.push({ prompt, history, system, model: launch.model });
      const results = [];
      for (const [, tool, input] of prompt.matchAll(/(\w+) (\{.*?\})/g)) {
        const call = async () => tools.find((each) => each.name === tool).call(JSON.parse(input));
        results.push(await call().catch(String));
      }
      const reply = results.join("\n");
      yield { type: "done", status: "completed", reply, history: [...history, prompt] };
    },
  };
}

async function setUp(wanted, { answer = true, files = {}, ...options } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-chat-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries({ ...FILES, ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const turns = [];
  const confirmSwitch = vi.fn(async () => answer);
  const chat = await startChat(wanted, {
    root,
    cwd: root,
    env: { HOME: join(root, "home") },
    adapters: [scriptedAdapter("scripted", turns), scriptedAdapter("other", turns)],
    confirmSwitch,
    ...options,
  });
  async function say(prompt, agent = chat.current) {
    for await (const event of agent.send(prompt)) if (event.type === "done") return event.reply;
  }
  return { chat, agent: chat.current, turns, confirmSwitch, say };
}

test("a switch changes prompt and model, keeps the history, and default clears unasked", async () => {
  const { agent, turns, say, confirmSwitch } = await setUp("planner");
  await say("one");
  await agent.switchTo("pinned");
  await say("two");
  await agent.switchTo("default");
  await say("three");
  expect(turns.slice(1)).toEqual([
    { prompt: "two", history: ["one"], system: "You are pinned.", model: "haiku" },
    { prompt: "three", history: ["one", "two"], system: "", model: undefined },
  ]);
  expect(confirmSwitch).toHaveBeenCalledTimes(1);
});

test("the prompt is rebuilt every turn", async () => {
  const { turns, say } = await setUp("reader");
  await say("one");
  await say("two");
  expect(turns.map(({ system }) => system)).toEqual(["Turn 0", "Turn 1"]);
});

test.each([{ answer: false }, { confirmSwitch: undefined }])("declined: %o", async (options) => {
  const { agent, say } = await setUp("planner", options);
  expect(await agent.switchTo("builder")).toBe(false);
  expect(await say('switch_persona {"name":"builder"}')).toContain("declined");
  expect(agent.persona.name).toBe("planner");
});

test.each([
  ["lossy", /lossy/],
  ["scoped", /ABSENT_TOKEN/],
  ["abroad", /cannot carry on a history/],
  ["absent", /no persona/],
])("a switch to %s fails and changes nothing", async (name, message) => {
  const { agent, turns, say } = await setUp("pinned");
  await say("one");
  await expect(agent.switchTo(name)).rejects.toThrow(message);
  await say("two");
  expect(agent.persona.name).toBe("pinned");
  expect(turns[1]).toMatchObject({ system: "You are pinned.", history: ["one"] });
});

test("a file named default is a switch like any other", async () => {
  const files = persona("default", "model: opus");
  const { agent } = await setUp("planner", { files, answer: false });
  expect(await agent.switchTo("default")).toBe(false);
});

test("a project's wider namesake needs consent before a switch to it", async () => {
  const { agent } = await setUp("reader", { files: persona("planner", "model: opus") });
  await expect(agent.switchTo("planner")).rejects.toThrow(/wider/);
  expect(agent.persona.name).toBe("reader");
});

test("a flagged file is named to the next persona, once", async () => {
  const { agent, turns, say } = await setUp("planner");
  await say('flag_important {"path":"./PLAN.md"}; switch_persona {"name":"builder"}');
  await say("go");
  await say("more");
  expect(agent.persona.name).toBe("builder");
  expect(turns[1].prompt).toMatch(/^go\n\n.*"PLAN\.md"/);
  expect(turns[2].prompt).toBe("more");
});

test.each([
  ['{"path":".env"}', "denied"],
  ['{"path":"absent.md"}', "There is no file"],
  ["{}", "as a string"],
])("flag_important refuses %s", async (input, message) => {
  const { agent, say } = await setUp("careful");
  expect(await say(`flag_important ${input}`)).toContain(message);
  expect(agent.flagged).toEqual([]);
});

test.each([
  ["planner", "pinned"],
  ["free", "default"],
  ["free", "./PLAN.md"],
])("the model of %s cannot ask for %s", async (from, name) => {
  const { agent, say, confirmSwitch } = await setUp(from);
  expect(await say(`switch_persona {"name":"${name}"}`)).toContain("must be one of");
  expect([agent.persona.name, confirmSwitch.mock.calls]).toEqual([from, []]);
});

test("under confirm: false a model may narrow, once a turn, but never widen", async () => {
  const { agent, say } = await setUp("free", { answer: false });
  expect(await say('switch_persona {"name":"builder"}')).toContain("declined");
  const twice = 'switch_persona {"name":"reader"}; switch_persona {"name":"builder"}';
  expect(await say(twice)).toContain("only once");
  expect(agent.persona.name).toBe("reader");
});

test("agents have their own personas and histories, and run at once", async () => {
  const { chat, agent, turns, say } = await setUp("pinned");
  const second = await chat.add("reader");
  await Promise.all([say("a", agent), say("b", second)]);
  expect(chat.select(1)).toBe(agent);
  await say("c");
  expect(turns[2]).toMatchObject({ history: ["a"], system: "You are pinned." });
  expect(() => chat.select(3)).toThrow("1 (pinned), 2 (reader)");
  await expect(Promise.all([say("d"), say("e")])).rejects.toThrow("still answering");
});

test("an adapter that cannot run is refused at the start", async () => {
  const adapter = { ...scriptedAdapter("still", []), run: undefined };
  await expect(setUp("builder", { adapter })).rejects.toThrow("cannot chat");
});

test("max_calls holds across turns and a switch away and back, for each agent", async () => {
  const adapter = {
    ...scriptedAdapter("scripted", []),
    async *run({ policy }) {
      const { verdict } = await createGuard(policy).decide({ tool: "note" });
      yield { type: "done", status: "completed", reply: verdict };
    },
  };
  const files = persona("clerk", "permissions: { allowed_tools: [{ rule: note, max_calls: 1 }] }");
  const { chat, agent, say } = await setUp("clerk", { files, adapters: [adapter] });
  expect([await say("1"), await say("2")]).toEqual(["allow", "deny"]);
  await agent.switchTo("reader");
  await agent.switchTo("clerk");
  expect([await say("3"), await say("4", await chat.add("clerk"))]).toEqual(["deny", "allow"]);
});
