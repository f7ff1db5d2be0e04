import { execFile, execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, COPILOT, copilotWorld } from "../../../packages/copilot/test/world.js";
import { main } from "../test/cli.js";

const SLOW = { timeout: 180_000 };
const PROJECT = {
  "package.json": '{ "scripts": { "test": "node test.js" } }',
  "src/sum.js": "module.exports = (a, b) => a - b;\n",
  "test.js": 'require("assert").equal(require("./src/sum.js")(1, 2), 3); console.log("passed");',
  "~/.gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n",
};
const call = (tool, input) => ({ tool, input });

async function inProject(script, files = {}) {
  const world = await copilotWorld(script, { ...PROJECT, ...files });
  const place = { cwd: world.root, env: world.env };
  symlinkSync(COPILOT, join(world.bin, "copilot"));
  const git = (line) => execFileSync("git", line.split(" "), { ...place, encoding: "utf8" });
  for (const line of ["init -q", "add .", "commit -m Start"]) git(line);
  const persona = (line, input = "") =>
    new Promise((resolve) => {
      const args = [main, ...line.split(" "), "--adapter", "copilot"];
      execFile(process.execPath, args, place, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      ).stdin.end(input);
    });
  return { world, git, persona };
}

test("the built-in personas do ordinary work in Copilot", SLOW, async () => {
  const look = [
    call("glob", { pattern: "**/*.js" }),
    call("grep", { pattern: "exports", glob: "*.js" }),
    call("view", { path: "src/sum.js" }),
  ];
  const { world, git, persona } = await inProject({
    FIX: [
      look,
      call("edit", { path: "src/sum.js", old_str: "a - b", new_str: "a + b" }),
      bash("npm test && git commit -am Add"),
      "Fixed.",
    ],
    LOOK: [[...look, bash("git log --oneline"), bash("npm test")], bash("touch marker"), "Seen."],
  });
  expect(await persona("run implementer -p FIX")).toMatchObject({ status: 0, stdout: "Fixed.\n" });
  expect(await persona("run reviewer -p LOOK")).toMatchObject({ status: 0, stdout: "Seen.\n" });
  const found = ["src/sum.js", "src/sum.js"];
  const told = [
    ...found,
    "a - b",
    "updated",
    "passed",
    ...found,
    "a + b",
    "Add",
    "passed",
    "touch",
  ];
  expect(world.results()).toEqual(told.map((text) => expect.stringContaining(text)));
  expect(git("log --format=%s")).toBe("Add\nStart\n");
  expect(git("status --porcelain --ignored")).toBe("");
});

test("a chat in Copilot keeps its history, and a pipeline's step its output", SLOW, async () => {
  const output = { path: ".agents/output/notes.md", file_text: "NOTES" };
  const { world, persona } = await inProject(
    { FIRST: ["One."], SECOND: ["Two."], STEP: [call("create", output)] },
    {
      ".agents/pipelines/notes.yaml": `steps:
  - id: note
    persona: reviewer
    exec: { type: prompt, source: STEP }
    outputs: [${output.path}]
`,
    },
  );
  const chat = await persona("chat --persona reviewer", "FIRST\nSECOND\n");
  expect(chat).toMatchObject({ status: 0, stdout: expect.stringMatching(/One\.\s+Two\./) });
  expect(world.api.requests.at(-1).raw).toMatch(/FIRST.*One\..*SECOND/);

  const { status, stdout, stderr } = await persona("pipeline run notes --json");
  expect(status, stderr).toBe(0);
  const find = [JSON.parse(stdout).dir, "-name", "notes.md", "-exec", "cat", "{}", "+"];
  expect(execFileSync("find", find, { cwd: world.root, encoding: "utf8" })).toContain("NOTES");
});
