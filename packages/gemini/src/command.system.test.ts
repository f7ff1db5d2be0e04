import { execFile, execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { install, main } from "../test/command.js";
import { allowing, call, geminiWorld, MODEL, read, shell, write } from "../test/host.js";

const PROJECT = {
  "package.json": '{"scripts":{"test":"node test.js"}}',
  "test.js": 'console.log("sum", require("./src/sum.js")(1, 2));',
  "src/sum.js": "module.exports = (a, b) => a - b;\n",
  ".gitignore": ".env\n",
  ".env": "exports=SECRET\n",
};
const LOOK = [read("package.json"), call("grep_search", { pattern: "exports" })];

test("the built-in personas do ordinary work", { timeout: 180_000 }, async () => {
  const edit = { file_path: "src/sum.js", old_string: "-", new_string: "+", instruction: "Add." };
  const world = await geminiWorld(
    {
      implementer: [LOOK, call("replace", edit), shell("npm test && git commit -am Add"), "Fixed."],
      reviewer: [[...LOOK, shell("git log -p -1")], "Fine."],
      navigator: [[...LOOK, call("glob", { pattern: "**/*.js" })], "Found."],
    },
    PROJECT,
    { model: { name: MODEL } },
  );
  const git = install(world);
  const replies = [];
  for (const name of ["implementer", "reviewer", "navigator"]) {
    const args = [main, "run", name, "--adapter", "gemini", "-p", name];
    const options = { cwd: world.root, env: world.env };
    const running = promisify(execFile)(process.execPath, args, options);
    running.child.stdin.end();
    replies.push((await running).stdout.trim());
  }
  expect(replies).toEqual(["Fixed.", "Fine.", "Found."]);
  const seen = ["node test.js", "src/sum.js"];
  const told = [...seen, "a + b", "sum 3", ...seen, "a + b", ...seen, "test.js"];
  expect(world.told()).toEqual(told.map((text) => expect.stringContaining(text)));
  expect(git("log", "-1", "--format=%s") + git("status", "--short")).toBe("Add\n");
});

test("in the terminal, the host's prompts stay and limits hold", { timeout: 180_000 }, async () => {
  const limits = allowing(["Bash", "Read", "Write"], {
    ask: ["Read(test.js)"],
    deny: ["Write(locked/**)", "Read(keys/**)"],
  });
  const world = await geminiWorld(
    { START: [write("locked/a"), shell("touch marker"), read("test.js"), "Finished."] },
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
  const command = [process.execPath, main, "run", "./p.md", "--adapter", "gemini"];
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
    await entersUntil(pattern);
  }

  await submit("Read @keys/a.txt now", /stopped.*keys/is);
  console.log(screen());
  await submit("START", /Allow/);
  console.log(screen());
  await sees(/touch marker/);
  expect(world.exists("marker")).toBe(false);
  tmux("send-keys", "Enter");
  await sees(/test\.js.*Allow/s);
  console.log(screen());
  expect(world.exists("marker")).toBe(true);
  expect(world.sent()).not.toContain("console.log");
  await entersUntil(/Finished\./);
  expect(world.exists("locked/a")).toBe(false);
  expect(world.sent()).not.toContain("SECRET");
});
