import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { bash } from "../../packages/claude/test/turns.js";
import { CLAUDE, createWorld } from "../../packages/claude/test/world.js";
import { readPage, repository } from "./pages.js";

const { blocks, prose } = readPage("docs/getting-started/first-role.md");

const FILES = {
  "package.json": JSON.stringify({ name: "shop", scripts: { test: "node test/sum.js" } }),
  "test/sum.js":
    'require("assert").equal(require("../src/sum.js")(1, 2), 3); console.log("SUM-PASSES")',
  "src/sum.js": "module.exports = (a, b) => a + b;",
  ".env": "KEY=quince",
  ".gitignore": ".env\nnode_modules\n",
  ".claude/settings.json": JSON.stringify({
    permissions: { allow: ["Bash(npm test:*)", "Edit(/src/**)"], deny: ["Bash(curl:*)"] },
    env: { SHOP_MODE: "test" },
  }),
};

test("the page has under 600 words", () => {
  const text = [prose, ...blocks.map(({ code }) => code)].join(" ");
  expect(text.split(/\s+/).length).toBeLessThan(600);
});

test("its commands take a project from install to CI", { timeout: 120_000 }, async () => {
  const write = { tool: "Write", input: { file_path: "src/note.js", content: "" } };
  const world = await createWorld(
    {
      EARLIER: [bash("git tag first")],
      "Run the tests": [bash("npm test"), bash("cat .env"), write],
    },
    FILES,
  );
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  const env = {
    ...world.env,
    PERSONAKIT: repository,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  async function run(script) {
    const started = promisify(execFile)("bash", ["-ec", `exec 2>&1\n${script}`], {
      cwd: world.root,
      env,
    });
    started.child.stdin.end();
    const { stdout, code } = await started.catch((error) => error);
    expect(code, `${script}\n${stdout}`).toBeUndefined();
    return stdout;
  }
  await run(`git init -q; git add -A; git -c user.name=T -c user.email=t@example.com commit -qm first
    claude -p EARLIER --allowedTools 'Bash(git tag:*)'`);

  const printed = [];
  for (const { code } of blocks) printed.push(await run(code));

  const [, , tested, executed, , logged, compared] = printed;
  expect(tested).toMatch(/allow +Bash\(git diff/);
  expect(executed).toContain("SUM-PASSES");
  expect(world.exists("src/note.js")).toBe(true);
  expect(world.api.requests.map(({ raw }) => raw).join()).not.toContain("quince");
  expect(logged).toMatch(/npm test[\s\S]*cat \.env|cat \.env[\s\S]*npm test/);
  expect(compared).toMatch(/`dev` gains access[\s\S]*git tag/);
  expect(world.exists(".github/workflows/personas.yml")).toBe(true);
});
