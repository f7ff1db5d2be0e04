import { execFile, execFileSync, spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  allowing,
  call,
  geminiWorld,
  MODEL,
  program,
  read,
  shell,
  write,
} from "../../../packages/gemini/test/host.js";
import { main } from "../test/cli.js";

const PROJECT = {
  "package.json": '{"scripts":{"test":"node test.js"}}',
  "test.js": 'console.log("sum", require("./src/sum.js")(1, 2));',
  "src/sum.js": "module.exports = (a, b) => a - b;\n",
  ".gitignore": ".env\n",
  ".env": "exports=SECRET\n",
};
const HOST = ["--adapter", "gemini"];
const LOOK = [read("package.json"), call("grep_search", { pattern: "exports" })];

/** Makes the world's project a repository, and installs the host. */
function install(world) {
  symlinkSync(program, join(world.bin, "gemini"));
  world.write("~/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
  const git = (...args) =>
    execFileSync("git", args, { cwd: world.root, env: world.env, encoding: "utf8", stdio: "pipe" });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(...args);
  return git;
}

async function persona(world, args, input = "") {
  const options = { cwd: world.root, env: world.env };
  const running = promisify(execFile)(process.execPath, [main, ...args], options);
  running.child.stdin.end(input);
  return (await running).stdout;
}

test("the built-in personas do ordinary work, alone and in a pipeline", {
  timeout: 180_000,
}, async () => {
  const edit = { file_path: "src/sum.js", old_string: "-", new_string: "+", instruction: "Add." };
  const step = {
    id: "note",
    persona: "implementer",
    adapter: "gemini",
    exec: { type: "prompt", source: "NOTE" },
    outputs: ["note.md"],
  };
  const world = await geminiWorld(
    {
      FIX: [LOOK, call("replace", edit), shell("npm test && git commit -am Add"), "Fixed."],
      REVIEW: [[...LOOK, shell("git log -p -1"), call("glob", { pattern: "**/*.js" })], "Fine."],
      NOTE: [[read("src/sum.js"), write("note.md")], "Noted."],
    },
    { ...PROJECT, ".agents/pipelines/note.yaml": JSON.stringify({ steps: [step] }) },
    { model: { name: MODEL } },
  );
  const git = install(world);
  expect(await persona(world, ["run", "implementer", "-p", "FIX", ...HOST])).toBe("Fixed.\n");
  expect(await persona(world, ["run", "reviewer", "-p", "REVIEW", ...HOST])).toBe("Fine.\n");
  expect(git("log", "-1", "--format=%s") + git("status", "--short")).toBe("Add\n");
  await persona(world, ["pipeline", "run", "note", "--trust-project"]);
  const seen = ["node test.js", "src/sum.js"];
  const told = [...seen, "a + b", "sum 3", ...seen, "a + b", "test.js", "a + b", "created"];
  expect(world.told()).toEqual(told.map((text) => expect.stringContaining(text)));
});

test("a chat keeps its history, with the model's own calls", { timeout: 120_000 }, async () => {
  const script = { FIRST: [shell("echo quince"), "One."], NEXT: ["Two."] };
  const world = await geminiWorld(script, PROJECT, { model: { name: MODEL } });
  install(world);
  const said = await persona(
    world,
    ["chat", "--persona", "implementer", ...HOST],
    "FIRST @test.js\nNEXT\n",
  );
  expect(said).toMatch(/One\..*Two\./s);
  expect(world.api.requests.at(-1).raw).toMatch(/FIRST @test.js.*{"command":"echo quince"}.*One\./);
  expect(world.sent()).not.toContain("persona_ticket");
});

test("in the terminal, the host's prompts stay and limits hold", { timeout: 180_000 }, async () => {
  const limits = allowing(["Bash", "Read", "Write"], {
    ask: ["Read(test.js)"],
    deny: ["Write(locked/**)", "Read(keys/**)"],
  });
  const world = await geminiWorld(
    { START: [write("locked/a"), shell("touch marker # \x1b[2K"), read("test.js"), "Finished."] },
    { ...PROJECT, "keys/a.txt": "SECRET", "p.md": `---\nname: p\n${limits}\n---\nBe brief.\n` },
    { model: { name: MODEL } },
  );
  install(world);
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(world.base, "tmux"), ...args], {
      cwd: world.root,
      env: world.env,
      encoding: "utf8",
    });
  const command = [process.execPath, main, "run", "./p.md", ...HOST];
  tmux("new-session", "-d", "-x", "120", "-y", "100", ...command);
  const pid = tmux("display-message", "-p", "#{pane_pid}").trim();
  onTestFinished(async () => {
    tmux("kill-server");
    const isOver = () => expect(spawnSync("pgrep", ["-s", pid, "-r", "R,S,D"]).status).toBe(1);
    await vi.waitFor(isOver, 20_000);
  });
  const waiting = { timeout: 60_000, interval: 300 };
  const screen = () => tmux("capture-pane", "-p");
  const sees = (pattern) => vi.waitFor(() => expect(screen()).toMatch(pattern), waiting);
  /** An Enter that comes too soon is taken for pasted text. */
  const entersUntil = (pattern) =>
    vi.waitFor(
      () => {
        if (!pattern.test(screen())) tmux("send-keys", "Enter");
        expect(screen()).toMatch(pattern);
      },
      { ...waiting, interval: 1500 },
    );
  async function submit(prompt, pattern) {
    await sees(/Type your message/);
    tmux("send-keys", "-l", prompt);
    await sees(prompt);
    // Any further Enter could answer a question.
    await entersUntil(/Type your message|Allow/);
    await sees(pattern);
  }

  await submit("Read @keys/a.txt now", /blocked.*keys/is);
  expect(screen()).not.toContain("project-level hooks");
  await submit("START", /Allow/);
  await sees("$ touch marker # \ufffd[2K");
  expect(world.exists("marker")).toBe(false);
  tmux("send-keys", "Enter");
  await sees(/test\.js.*Allow/s);
  expect(world.exists("marker")).toBe(true);
  expect(world.sent()).not.toContain("console.log");
  await entersUntil(/Finished\./);
  expect(world.exists("locked/a")).toBe(false);
  expect(world.sent()).not.toContain("SECRET");
});
