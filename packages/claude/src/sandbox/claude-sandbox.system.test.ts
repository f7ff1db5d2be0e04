import { query } from "@anthropic-ai/claude-agent-sdk";
import { expect, test } from "vitest";
import { bash, runTurn } from "../../test/turns.js";
import { createWorld } from "../../test/world.js";
import { agentOptions } from "../agent-sdk/agent-options.js";

const PERSONA = 'permissions: { allowed_tools: [Bash], deny: ["Write(locked)"] }';

test.each([
  [false, "old", ["Write(locked)"]],
  [true, "new", []],
])(
  "in the Agent SDK with noSandbox %s, a script leaves a denied file %s",
  async (noSandbox, content, rules) => {
    const world = await createWorld([bash("bash work.sh")], {
      locked: "old",
      "work.sh": 'printf new > locked; printf "key=$ANTHROPIC_API_KEY" > ran',
    });
    const blocked = [];
    const onBlock = ({ decision }) => blocked.push(decision.rule);
    const options = await agentOptions(
      world.launch(PERSONA),
      { settingsDelivery: "initialize" },
      { noSandbox, onBlock },
    );
    for await (const { type } of query({ prompt: "GO", options })) if (type === "result") break;
    expect([world.read("locked"), world.read("ran"), blocked]).toEqual([content, "key=", rules]);
  },
);

test("turns with one lifetime share their /tmp and their servers, and others do not", async () => {
  const look = [bash("cat /tmp/note; pgrep -x sleep >/dev/null && echo running")];
  const world = await createWorld({
    START: [bash("echo noted > /tmp/note; nohup sleep 99 >/dev/null 2>&1 &")],
    LOOK: look,
  });
  const launch = world.launch(PERSONA);
  const chat = new AbortController();
  for (const prompt of ["START", "LOOK"])
    await runTurn(launch, { prompt, lifetime: chat.signal }, { noSandbox: false });
  chat.abort();
  await runTurn(launch, { prompt: "LOOK" }, { noSandbox: false });
  const [, shared, apart] = world.api.results().map(({ text }) => text);
  expect(shared).toBe("noted\nrunning");
  expect(apart).not.toMatch(/noted|running/);
});
