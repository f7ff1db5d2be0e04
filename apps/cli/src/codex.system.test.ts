import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { codexWorld, inCode, patch, shell } from "../../../packages/codex/test/world.js";
import { hostProgram } from "../../../packages/host-kit/test/fetched.mjs";
import { commitAll } from "../../../packages/pipeline/test/scripted-run.js";
import { jsonLines, main } from "../test/cli.js";
import { onlyLog } from "../test/log.js";

const PROJECT = {
  "package.json": '{ "scripts": { "test": "node test.js" } }',
  "src/sum.js": "module.exports = (a, b) => a - b;\n",
  "test.js": 'console.log("sum", require("./src/sum.js")(1, 2));',
  "~/.gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n",
};
const FIX = inCode(
  patch(
    "*** Update File: src/sum.js",
    "@@",
    "-module.exports = (a, b) => a - b;",
    "+module.exports = (a, b) => a + b;",
  ),
);
const run = (line) => inCode(shell(line, { yield_time_ms: 30_000 }));

/** A repository whose user has Codex from npm, with its default model. */
async function inProject(script, files = {}) {
  const world = await codexWorld(script, { ...PROJECT, ...files }, "");
  symlinkSync(hostProgram("codex"), join(world.bin, "codex"));
  function persona(line, input = "") {
    const args = [main, ...line.split(" "), "--adapter", "codex"];
    const running = promisify(execFile)(process.execPath, args, {
      cwd: world.root,
      env: world.env,
    });
    onTestFinished(() => void running.child.kill());
    running.child.stdin.end(input);
    return running;
  }
  return { ...world, persona, git: commitAll(world.root, world.env) };
}

test("the built-in personas do ordinary work in Codex", async () => {
  const world = await inProject({
    MEND: [
      run("rg -n exports && sed -n 1p src/sum.js"),
      FIX,
      run("npm test && git commit -am Add"),
      "Fixed.",
    ],
    JUDGE: [run("git log -p -1 && npm test"), run("git commit --amend -m Other"), "Fine."],
  });
  expect((await world.persona("run implementer -p MEND")).stdout).toBe("Fixed.\n");
  expect(jsonLines(onlyLog(world.home))).toMatchObject(
    ["Bash", "apply_patch", "Bash"].map((tool) => ({ tool, verdict: "allow" })),
  );
  expect((await world.persona("run reviewer -p JUDGE")).stdout).toBe("Fine.\n");

  const [found, , tested, reviewed, amended] = world.told();
  expect(found).toContain("src/sum.js:1:");
  expect(tested).toContain("sum 3");
  expect(reviewed).toMatch(/a \+ b.*sum 3/s);
  expect(amended).toContain("Nothing was run");
  expect(world.git("log", "-1", "--format=%s").trim()).toBe("Add");
  expect(world.git("status", "--porcelain", "--ignored")).toBe("");
});

test("a chat in Codex keeps its history through a switch of persona", async () => {
  const world = await inProject({
    "PLAN-IT": [inCode(patch("*** Add File: PLAN.md", "+Use a plus")), "Planned."],
    "BUILD-IT": [FIX, "Built."],
  });
  const lines = ["PLAN-IT", "/persona builder", "y", "BUILD-IT"];
  const { stdout } = await world.persona("chat --persona planner", lines.join("\n"));

  expect(stdout).toMatch(/Planned\..*Built\./s);
  expect(world.read("PLAN.md")).toBe("Use a plus\n");
  expect(world.read("src/sum.js")).toContain("a + b");
  expect(world.api.requests.at(-1).raw).toMatch(/PLAN-IT.*Use a plus.*Planned\..*BUILD-IT/);
  expect(world.api.system(-1)).toContain("You turn a plan");
  expect(world.api.system(-1)).not.toContain("You write the plan");
});
