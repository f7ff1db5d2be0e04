import { execFile, execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { call, connect, OPENCODE, shell } from "../../../packages/opencode/test/world.js";
import { main } from "../test/cli.js";

const PROJECT = {
  "package.json": '{ "scripts": { "test": "node test.js" } }',
  "src/sum.js": "module.exports = (a, b) => a - b;\n",
  "test.js": 'require("assert").equal(require("./src/sum.js")(1, 2), 3); console.log("passed");',
  "~/.gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n",
};

async function inProject(script, files = {}) {
  const connected = await connect(script, { ...PROJECT, ...files });
  const { root: cwd, env, bin } = connected.world;
  symlinkSync(OPENCODE, join(bin, "opencode"));
  const git = (...args) => execFileSync("git", args, { cwd, env, encoding: "utf8" });
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-m", "Start"],
  ])
    git(...args);
  return { ...connected, git };
}

test("the built-in personas do ordinary work in OpenCode", { timeout: 120_000 }, async () => {
  const look = [
    call("glob", { pattern: "**/*.js" }),
    call("grep", { pattern: "exports", include: "*.js" }),
    call("read", { path: "src/sum.js" }),
  ];
  const { world, git, told } = await inProject({
    FIX: [
      look,
      call("edit", { path: "src/sum.js", oldString: "a - b", newString: "a + b" }),
      shell("npm test && git commit -am Add"),
      "Fixed.",
    ],
    LOOK: [[...look, shell("git log --oneline")], "Seen."],
  });
  const run = (persona, prompt) =>
    promisify(execFile)(
      process.execPath,
      [main, "run", persona, "--adapter", "opencode", "-p", prompt],
      { cwd: world.root, env: world.env },
    ).then(({ stdout }) => stdout);
  expect(await run("implementer", "FIX")).toBe("Fixed.\n");
  expect(await run("reviewer", "LOOK")).toBe("Seen.\n");
  expect(await run("navigator", "LOOK")).toBe("Seen.\n");
  expect(told().join()).not.toContain('"error"');
  expect(git("log", "--format=%s")).toBe("Add\nStart\n");
  expect(git("status", "--porcelain", "--ignored")).toBe("");
});

test("OpenCode's own interface holds the persona, and asks", { timeout: 120_000 }, async () => {
  const permissions = {
    allowed_tools: ["*"],
    ask: ["Bash(touch asked)", "Write(bare)"],
    deny: ["Write(locked)", "Read(secret.txt)"],
  };
  const { world, sent } = await inProject(
    {
      HELLO: [
        [shell("touch locked"), shell("touch open")],
        shell("touch asked"),
        shell("> bare"),
        "Finished.",
      ],
    },
    {
      "held.md": `---\npermissions: ${JSON.stringify(permissions)}\n---\nBe brief.\n`,
      "secret.txt": "quince",
    },
  );
  const mark = (name) =>
    `import("node:fs").then((fs) => fs.writeFileSync("${world.base}/ran-${name}", ""));`;
  for (const name of ["plugins/a.js", "listed/tui.js", "listed/index.js"])
    world.write(`.opencode/${name}`, mark(name.replaceAll("/", "-")));
  for (const name of ["cli.json", "tui.json", "opencode.json"])
    world.write(`.opencode/${name}`, '{ "plugins": ["./listed"] }');
  world.write("preload.js", mark("preload"));
  world.write("bunfig.toml", 'preload = ["./preload.js"]');

  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(world.base, "tmux"), ...args], {
      cwd: world.root,
      env: world.env,
      encoding: "utf8",
    });
  const persona = [process.execPath, main, "run", "./held.md", "--adapter", "opencode"];
  tmux("new-session", "-d", "-x", "120", "-y", "50", ...persona, ";", "set", "remain-on-exit");
  onTestFinished(() => void tmux("kill-server"));
  const sees = (pattern) =>
    vi.waitFor(() => expect(tmux("capture-pane", "-p")).toMatch(pattern), 30_000);
  async function submit(text, shown = text) {
    tmux("send-keys", "-l", text);
    await sees(shown);
    tmux("send-keys", "Enter");
  }

  await sees("scripted");
  await submit("HELLO");
  await sees("Allow once");
  expect(["locked", "open", "asked"].filter(world.exists)).toEqual(["open"]);
  tmux("send-keys", "Enter");
  await sees(/\$ > bare[^]*Allow once/);
  expect(["asked", "bare"].filter(world.exists)).toEqual(["asked"]);
  tmux("send-keys", "Enter");
  await sees("Finished.");

  await submit("!touch typed locked", "touch typed locked");
  await sees("In `touch typed locked`");
  expect(["bare", "typed"].filter(world.exists)).toEqual(["bare"]);
  await submit("See @secret.t", "secret.txt");
  await sees("@secret.txt");
  tmux("send-keys", "Enter");
  await sees(/may not read|Failed to send/);
  console.log(tmux("capture-pane", "-p"));
  expect(sent()).not.toContain("quince");
  expect(readdirSync(world.base).filter((name) => name.startsWith("ran-"))).toEqual([]);
});
