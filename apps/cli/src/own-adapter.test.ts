import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../test/cli.js";

const core = new URL("../../../packages/core/dist/index.js", import.meta.url).href;
const ADAPTER = `
import { writeFileSync } from "node:fs";
import { createGuard, reportLimits } from "${core}";

const tools = {
  sh: { as: "Bash", args: { command: "line" } },
  save: { as: "Write", args: { file_path: "to" } },
};
export default {
  contract: 1,
  name: "own",
  tools,
  protect: ["own.toml"],
  compile: ({ policy }) => ({ limits: reportLimits(policy) }),
  hook: {
    projectFolder: (env) => env.OWN_PROJECT,
    protect: () => ["hooks.json"],
    async answer(policy, { name, args }) {
      if (name === "silent") return;
      if (!name) throw new Error("No tool name.");
      const { verdict, rule } = await createGuard(policy, { tools }).decide({ tool: name, input: args });
      return { verdict, rule };
    },
  },
  export(launch, { name = launch.policy.persona.name, folder }) {
    const path = folder + "/" + name + ".txt";
    const prompt = launch.systemPrompt({ tools: Object.keys(tools) });
    const write = async () => writeFileSync(path, prompt);
    return { name, path, limits: reportLimits(launch.policy), write };
  },
};`;
const persona = (allowed, denied) => `---
name: worker
description: Works
template: true
permissions: { allowed_tools: ${JSON.stringify(allowed)}, deny: ${JSON.stringify(denied)} }
---
Tools: {{ tools | join(",") }}
`;
const setUp = () =>
  project({
    "own.mjs": ADAPTER,
    "plain.mjs": 'export default { contract: 1, name: "plain", compile() {} };',
    "shell.md": persona(["Bash", "Write"], ["Bash(git push*)", "Write(locked/**)"]),
    "files.md": persona(["Write"], ["Write(locked/**)"]),
    "sub/.keep": "",
  });

function hook(event, adapter = "own.mjs") {
  const { root, run } = setUp();
  const options = { input: JSON.stringify(event), cwd: "sub", env: { OWN_PROJECT: root } };
  return run(["hook", "shell.md", "--adapter", join(root, adapter)], options);
}

test.each([
  ["sh", { line: "git log" }, "allow", "Bash"],
  ["sh", { line: "git push" }, "deny", "Bash(git push*)"],
  ["save", { to: "locked/a" }, "deny", "Write(locked/**)"],
  ["save", { to: "own.toml" }, "deny", "protected files"],
  ["save", { to: "hooks.json" }, "deny", "protected files"],
])("hook --adapter answers %s %j with %s", (name, args, verdict, rule) => {
  const { status, stdout } = hook({ name, args });
  expect([status, JSON.parse(stdout)]).toEqual([0, { verdict, rule }]);
});

test.each([
  ["No tool name", {}, "own.mjs"],
  ["gave no answer", { name: "silent" }, "own.mjs"],
  ["has no hook", { name: "sh" }, "plain.mjs"],
  ["does not load", { name: "sh" }, "missing.mjs"],
])("hook --adapter blocks with status 2: %s", (message, event, adapter) => {
  const { status, stdout, stderr } = hook(event, adapter);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
});

test("export --to writes an adapter's file, unless a limit is lost", () => {
  const { root, run } = setUp();
  const to = (file, adapter = "./own.mjs") => run(["export", file, "--to", adapter, "--out", root]);
  const path = join(root, "worker.txt");

  const lost = to("shell.md");
  expect([lost.status, existsSync(path)]).toEqual([1, false]);
  expect(lost.stderr).toContain("Write(locked/**)");
  expect(to("files.md", "./plain.mjs").stderr).toContain("exports no file");

  expect(to("files.md").stdout).toContain(path);
  expect(readFileSync(path, "utf8")).toMatch(/^Tools: (?:save|Write)\s*$/);
});
