import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { project } from "../../test/cli.js";

const ADAPTER = `export default {
  contract: 1,
  name: "scripted",
  compile: () => ({ limits: [] }),
  async *run({ policy }, { prompt, history = 0, approve, signal }) {
    const say = (text) => ({ type: "text", text });
    if (prompt === "fail") throw new Error("The host broke.");
    if (prompt === "escape") yield* ["a\\x1b", "[31mb\\r", "\\nc\\ud83d", "\\ude00\\r", "d"].map(say);
    else if (prompt === "ask") {
      const ask = (command) => approve({ call: { tool: "Bash", input: { command } }, reason: "Why" });
      yield say(String(await Promise.all([ask("first\\x1b"), ask("second")])));
    } else if (prompt === "wait") {
      const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
      yield say("waiting");
      await stopped;
    } else yield say(policy.persona.name + " " + history + " " + prompt);
    const status = signal.aborted ? "stopped" : "completed";
    yield { type: "done", status, reply: "", history: history + 1 };
  },
};`;
const FILES = {
  "adapter.mjs": ADAPTER,
  ".mew/personas/loud/PERSONA.md": '---\nname: loud\ndescription: "Red\\e[31m"\n---\nHello\n',
};
const ARGS = ["chat", "--adapter", "./adapter.mjs"];
const chat = (...lines) => project(FILES).run(ARGS, { input: lines.join("\n") });

test.each([
  [["y", "hi"], "loud 0 hi\n"],
  [[" YES\r", "hi\r"], "loud 0 hi\n"],
  [["yep", "hi"], "builder 0 hi\n"],
  [["", "hi"], "builder 0 hi\n"],
])("a piped confirmation is the next line: %j", (lines, reply) => {
  const { stdout, status } = chat("/persona loud", ...lines);
  expect(stdout.endsWith(reply)).toBe(true);
  expect(status).toBe(0);
});

test("the end of input declines", () => {
  expect(chat("/persona loud").stderr).toContain("Still builder.");
});

test("questions that come together are asked one by one", () => {
  const { stdout, stderr } = chat("ask", "n", "y");
  expect(stdout).toBe("false,true\n");
  expect(stderr).toMatch(
    /first\\u001b\nAllow Bash\(first\\u001b\)\? No\n.*second\nAllow Bash\(second\)\? Yes/s,
  );
});

test("agents keep their own histories, and /exit leaves", () => {
  const lines = [
    "a",
    "/add --persona loud",
    "/etc/b",
    "/agent 1",
    "c",
    "/agents",
    "/exit now",
    "d",
  ];
  expect(chat(...lines).stdout).toBe(
    "builder 0 a\nloud 0 /etc/b\nbuilder 1 c\n* 1  builder, 2 turns\n  2  loud, 1 turn\n",
  );
});

test("neither a persona nor a model sends escapes, also across pieces", () => {
  const { stdout } = chat("/persona", "escape");
  expect(stdout).toContain("* builder (built-in)");
  expect(stdout).toContain("  loud (project)\n    Red\\u001b[31m");
  expect(stdout).toContain("a\\u001b[31mb\nc😀\\u000dd\n");
});

test.each([
  ["fail", "error: The host broke."],
  ["/persona lout", 'Did you mean "loud"?'],
  ["/persna", 'Did you mean "/persona"?'],
  ["/persona-list", "There is no command /persona-list."],
  ["/agent two", "Pick an agent by number: 1 (builder)."],
  ["/add --persona", "Write /add --persona NAME."],
])("after %s the chat goes on, and a pipe ends with status 1", (line, message) => {
  const { stdout, stderr, status } = chat(line, "hi");
  expect(stderr).toContain(message);
  expect({ stdout, status }).toEqual({ stdout: "builder 0 hi\n", status: 1 });
});

test("Ctrl-C stops the turn, not the program", async () => {
  const child = project(FILES).start(ARGS);
  child.stdin.write("wait\nnext\n");
  let stdout = "";
  child.stdout.on("data", (piece) => {
    stdout += piece;
    if (stdout === "waiting") child.kill("SIGINT");
    if (stdout.endsWith("next\n")) child.stdin.end();
  });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ stdout, stderr, status }).toEqual({
    stdout: "waiting\nbuilder 1 next\n",
    stderr: "Stopped.\n",
    status: 0,
  });
});
