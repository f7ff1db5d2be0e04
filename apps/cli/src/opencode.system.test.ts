import { execFile, execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { call, connect, OPENCODE, shell } from "../../../packages/opencode/test/world.js";
import { commitAll } from "../../../packages/pipeline/test/scripted-run.js";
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
  commitAll(cwd, env);
  async function cli(args, input = "") {
    const running = promisify(execFile)(process.execPath, [main, ...args], { cwd, env });
    running.child.stdin.end(input);
    return (await running).stdout;
  }
  return { ...connected, git, cli };
}

test("the built-in personas do ordinary work in OpenCode", { timeout: 120_000 }, async () => {
  const look = [
    call("glob", { pattern: "**/*.js" }),
    call("grep", { pattern: "exports", include: "*.js" }),
    call("read", { path: "src/sum.js" }),
  ];
  const { git, told, cli } = await inProject({
    FIX: [
      look,
      call("edit", { path: "src/sum.js", oldString: "a - b", newString: "a + b" }),
      shell("npm test && git commit -am Add"),
      "Fixed.",
    ],
    LOOK: [[...look, shell("git log --oneline")], "Seen."],
  });
  const run = (persona, prompt) => cli(["run", persona, "--adapter", "opencode", "-p", prompt]);
  expect(await run("implementer", "FIX")).toBe("Fixed.\n");
  expect(await run("reviewer", "LOOK")).toBe("Seen.\n");
  expect(told()[4]).toContain("passed");
  expect(told().join()).not.toContain('"error"');
  expect(git("log", "-1", "--format=%s")).toBe("Add\n");
  expect(git("status", "--porcelain", "--ignored")).toBe("");
});

const FLOW = `kind: WavePipeline
metadata: { name: flow }
steps:
  - id: build
    persona: held
    model: cheapest
    exec: { type: prompt, source: BUILD }
`;

test("a chat remembers, and a pipeline step is held and logged", { timeout: 120_000 }, async () => {
  const write = (path) => call("write", { path, content: "new" });
  const { world, cli } = await inProject(
    {
      BUILD: [[write("locked"), shell("touch built")], "Built."],
      FIRST: [[write("locked"), write("free")], "ONE-DONE"],
      SECOND: ["TWO-DONE"],
    },
    {
      ".agents/pipelines/flow.yaml": FLOW,
      ".mew/personas/held.md": `---
adapter: opencode
permissions: { allowed_tools: [Write, "Bash(touch *)"], deny: ["Write(locked)"] }
---
Be brief.`,
    },
  );
  const ran = await cli(["pipeline", "run", "flow", "--json", "--trust-project"]);
  const { dir, patches } = JSON.parse(ran);
  const changes = patches.map((each) => readFileSync(each.path ?? each, "utf8")).join();
  expect(changes).toContain("b/built");
  expect(changes).not.toContain("locked");
  expect(readFileSync(join(dir, "audit.jsonl"), "utf8")).toContain('"verdict":"deny"');

  const chat = ["chat", "--persona", "./.mew/personas/held.md"];
  expect(await cli(chat, "FIRST\nSECOND\n")).toMatch(/ONE-DONE.*TWO-DONE/s);
  expect(["locked", "free"].filter(world.exists)).toEqual(["free"]);
  expect(world.api.requests.at(-1).raw).toMatch(/FIRST.*ONE-DONE.*SECOND/s);
});

test("OpenCode's own interface holds the persona, and asks", { timeout: 120_000 }, async () => {
  const permissions = {
    allowed_tools: ["*"],
    ask: ["Bash(touch asked)", { rule: "Bash", when: { command: { pattern: "> bare" } } }],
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
  await sees(/\$ > bare.*Allow once/s);
  expect(["asked", "bare"].filter(world.exists)).toEqual(["asked"]);
  tmux("send-keys", "Enter");
  await sees("Finished.");

  await submit("!touch typed locked", "touch typed locked");
  await sees("In `touch typed locked`");
  expect(["bare", "typed"].filter(world.exists)).toEqual(["bare"]);
  await submit("See @secret.t", "secret.txt");
  await sees("@secret.txt");
  tmux("send-keys", "Enter");
  await sees("Not attached: held may not read");
  await vi.waitFor(() => expect(sent()).toContain("Not attached"), 30_000);
  expect(sent()).not.toContain("quince");
  expect(readdirSync(world.base).filter((name) => name.startsWith("ran-"))).toEqual([]);
});
