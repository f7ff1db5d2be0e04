// What holds on every framework.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const TOOLS = {
  send: ["to"],
  wipe: ["what"],
  Read: ["file_path"],
  Grep: ["pattern", "path", "glob"],
};
const send = (to) => ["send", { to }];
const read = (file_path) => ["Read", { file_path }];
const ASKS = { allowed_tools: ["send", "Read"], ask: ["send"] };

/**
 * `start({ policy, options, tools, turns })` runs an agent whose model makes the calls of each turn.
 * It gives `waiting()`, `answer(approved)`, `offered()` and `seen()`, the model's last input.
 */
export function sharedCases({ root, policyOf, z }, start) {
  async function run(permissions, turns, { fields = TOOLS, keys, ...options } = {}) {
    const ran = [];
    const tools = Object.entries(fields).map(([name, args]) => ({
      name,
      schema: z.object(Object.fromEntries(args.map((key) => [key, z.string()]))),
      async execute(input) {
        ran.push([name, input]);
        if (input.to === "nobody") throw new Error("No such address");
        return `${name} is done`;
      },
    }));
    const agent = await start({
      policy: policyOf({ permissions, ...keys }),
      options: { cwd: root, ...options },
      tools,
      turns: turns.map((calls, turn) =>
        calls.map(([name, args], at) => ({ id: `call-${turn}-${at}`, name, args })),
      ),
    });
    return { ...agent, ran };
  }

  test("a denied call never runs, and the model sees why", async () => {
    const permissions = { allowed_tools: ["Read"], deny: ["Read(.env)"] };
    const { ran, seen } = await run(permissions, [[read(".env"), read("a.md")]]);
    expect(ran).toEqual([read("a.md")]);
    expect(seen()).toContain("Read(.env)");
    expect(seen()).toContain("Read is done");
  });

  test("a hidden tool is not offered, and does not run if it is called", async () => {
    const permissions = { allowed_tools: ["send", "Read"] };
    const { ran, offered } = await run(permissions, [[["wipe", { what: "all" }]]]);
    expect(offered()).toEqual(["send", "Read"]);
    expect(ran).toEqual([]);
  });

  test.each([true, false])("an ask pauses, and resumes with approved: %s", async (approved) => {
    const { ran, waiting, answer, seen } = await run(ASKS, [[read("a.md")], [send("ann")]]);
    expect(waiting()).toEqual(["send"]);
    expect(ran).toEqual([read("a.md")]);
    await answer(approved);
    expect(waiting()).toEqual([]);
    expect(ran.slice(1)).toEqual(approved ? [send("ann")] : []);
    expect(seen()).toMatch(approved ? /send is done/ : /denied|declined|not approved/);
  });

  test("an approval is for one call", async () => {
    const { ran, waiting, answer } = await run(ASKS, [[send("ann")], [send("bob")]]);
    await answer(true);
    expect(waiting()).toEqual(["send"]);
    expect(ran).toEqual([send("ann")]);
  });

  test("a call beside a paused one runs once", async () => {
    const { ran, answer } = await run(ASKS, [[read("a.md"), send("ann")]]);
    await answer(true);
    expect(ran.sort()).toEqual([read("a.md"), send("ann")]);
  });

  test("max_calls holds for calls made at once, and each is reported once", async () => {
    const permissions = { allowed_tools: [{ rule: "send", max_calls: 2 }] };
    const verdicts = [];
    const onDecision = ({ verdict }) => verdicts.push(verdict);
    const turns = [[send("a")], [send("b"), send("c")]];
    const { ran, seen } = await run(permissions, turns, { onDecision });
    expect(ran).toHaveLength(2);
    expect(verdicts.sort()).toEqual(["allow", "allow", "deny"]);
    expect(seen()).toContain("2 calls");
  });

  test("max_calls counts an approved call once, and a rejected one never", async () => {
    const deploy = (to) => ["Bash", { command: `make && deploy ${to}` }];
    const permissions = {
      allowed_tools: [{ rule: "Bash(deploy *)", max_calls: 2 }],
      ask: ["Bash(make *)"],
    };
    const turns = ["a", "b", "c", "d"].map((to) => [deploy(to)]);
    const options = { fields: { Bash: ["command"] }, noSandbox: true };
    const { ran, answer, waiting } = await run(permissions, turns, options);
    for (const approved of [true, false, true]) await answer(approved);
    expect(ran).toEqual([deploy("a"), deploy("c")]);
    expect(waiting()).toEqual([]);
  });

  test("a search runs with an input that leaves denied files out", async () => {
    writeFileSync(join(root, ".env"), "KEY=1\n");
    const permissions = { allowed_tools: ["Read", "Grep"], deny: ["Read(.env)"] };
    const { ran } = await run(permissions, [[["Grep", { pattern: "KEY", path: ".", glob: "*" }]]]);
    expect(ran).toEqual([
      ["Grep", { pattern: "KEY", path: ".", glob: expect.stringMatching(/!\S*\.env/) }],
    ]);
  });

  test("a tool's own error and a wrong argument still reach the model", async () => {
    const { ran, seen } = await run({ allowed_tools: ["send"] }, [[send(1)], [send("nobody")]]);
    expect(ran).toEqual([send("nobody")]);
    expect(seen()).toMatch(/No such address|An error occurred while running the tool/);
  });

  test("the tool table says what a tool is, and a shell needs noSandbox", async () => {
    const permissions = { allowed_tools: ["Bash"], deny: ["Bash(git push *)"] };
    const turns = [["git push origin", "ls"].map((line) => ["sh", { line }])];
    const options = {
      fields: { sh: ["line"] },
      tools: { sh: { as: "Bash", args: { command: "line" } } },
    };
    const guarded = { ...permissions, deny: [...permissions.deny, "Read(.env)"] };
    await expect(run(guarded, turns, options)).rejects.toThrow("noSandbox");
    const { ran } = await run(guarded, turns, { ...options, noSandbox: true });
    expect(ran).toEqual([["sh", { line: "ls" }]]);
  });

  test("a limit that would be lost stops the start", async () => {
    await expect(run(ASKS, [], { keys: { maxTurns: 3 } })).rejects.toThrow("countsTurns");
    await expect(run({ allowed_tools: ["send"], deny: ["mcp__mail__send"] }, [])).rejects.toThrow(
      "server is unknown",
    );
  });
}
