import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { planSandbox } from "@personakit/sandbox";
import { expect, test } from "vitest";
import { command, output, prompt, read, scriptedRun } from "../../test/scripted-run.js";

const FILES = {
  ".gitignore": "node_modules\n.venv\n",
  "package.json": "{}",
  "own/package.json": '{"name":"own","version":"1.0.0"}',
  "own/index.js": "module.exports = 'checkout'",
  "added/package.json": '{"name":"added","version":"1.0.0"}',
  "added/index.js": "module.exports = 'added'",
  "src/app.py": "NAME = 'checkout'",
};
/** A dependency that loads a package of the project, a linked one, and an editable install. */
const INSTALL = `mkdir -p node_modules/dep node_modules/@my; ln -s ../own node_modules/own
  ln -s "$PWD/own" node_modules/@my/linked
  echo "module.exports = require('own') + ' ' + require('@my/linked')" >node_modules/dep/index.js
  python3 -m venv --without-pip .venv; echo "$PWD/src" >"$(echo .venv/lib/*/site-packages)/app.pth"
  printf '#!%s\\nimport app; print(app.NAME)\\n' "$PWD/.venv/bin/python" >.venv/bin/tool; chmod +x .venv/bin/tool`;
const USE = `set -e; sed -i s/checkout/step/ own/index.js src/app.py
  node -p "require('dep')"; .venv/bin/tool; tool
  mkdir node_modules/.cache; echo >>node_modules/dep/index.js; rm .venv/bin/activate`;

function installed(steps, answer, files = {}) {
  const world = scriptedRun(steps, answer, { ...FILES, ...files });
  const sh = (line) => execFileSync("bash", ["-ec", line], { cwd: world.root, encoding: "utf8" });
  sh(INSTALL);
  const listing = () => sh("find node_modules .venv own src -printf '%p %s %T@\\n'");
  const before = listing();
  const env = { CCACHE_DIR: undefined, PATH: `${world.root}/.venv/bin:${process.env.PATH}` };
  async function run(options = {}) {
    const result = await world.run({ env, ...options });
    expect(result.steps.map(({ error }) => error).join("")).toBe("");
    expect(listing()).toBe(before);
    return result;
  }
  return { ...world, run };
}
const stdout = output("out", { source: "stdout" });

test.each([
  ["mounted", false, "overlay\n"],
  ["copied, with no sandbox", true, ""],
])("dependencies lead to the step's code and take its writes: %s", async (_, noSandbox, type) => {
  const script = `${USE}; findmnt -no FSTYPE node_modules | tail -1`;
  const { steps, patches } = await installed([command("a", script, stdout)]).run({ noSandbox });
  expect(read(steps[0].artifacts[0])).toBe(`step step\nstep\nstep\n${type}`);
  expect(read(patches[0].path)).not.toMatch(/node_modules|\.venv/);
});

test("what a step installs or removes stays so in its workspace, also once that needs a copy", async () => {
  const install = "npm pack -s ./added && npm install --offline --no-audit ./added-1.0.0.tgz";
  const check = `node -p "require('added')"; test ! -e node_modules/dep`;
  let seen = "";
  const { steps } = await installed(
    [
      command("a", install),
      command("b", check, { dependencies: ["a"], workspace: { ref: "a" }, ...stdout }),
      prompt("c", "craftsman", { dependencies: ["b"], workspace: { ref: "a" } }),
    ],
    ({ cwd }) => {
      seen = execFileSync("bash", ["-ec", check], { cwd, encoding: "utf8" });
    },
  ).run();
  expect([read(steps[1].artifacts[0]), seen]).toEqual(["added\n", "added\n"]);
});

test.each([
  ["allowed_tools: [Bash, Read, Write]", "overlay\ntext\n"],
  ["allowed_tools: [Bash, Read, 'Write(src/**)']", "overlay\ntext\n"],
  ["allowed_tools: [Bash, Read], deny: ['Read(node_modules/dep/private)']", ""],
])("a prompt step with %s has them in its shell and its file tools", async (rules, said) => {
  const seen = [];
  const world = installed(
    [prompt("a", "worker")],
    async (launch) => {
      const sandbox = planSandbox(launch).open();
      const line =
        "findmnt -no FSTYPE node_modules | tail -1; cat node_modules/dep/private; mkdir node_modules/.cache";
      const { status, stdout } = await sandbox.run(line).finally(sandbox.close);
      const file_path = join(launch.cwd, "node_modules/dep/index.js");
      const mayWrite =
        launch.policy.check({ tool: "Write", input: { file_path } }).verdict === "allow";
      const isOriginal = fs.realpathSync(file_path).startsWith(world.root);
      seen.push(status, stdout, read(file_path).includes("require"), mayWrite && isOriginal);
    },
    {
      ".agents/personas/worker.md": `---\nname: worker\npermissions: { ${rules} }\n---\nWork.\n`,
      "node_modules/dep/private": "text\n",
    },
  );
  await world.run({ adapter: { ...world.adapter, compile: planSandbox } });
  expect(seen).toEqual([0, said, true, false]);
});

test("a script that removes the folder itself is told what works", async () => {
  const { steps } = await installed([command("a", "rm -rf node_modules; true")]).run();
  expect(steps[0].refusals.join()).toContain("mounted from the checkout");
});
