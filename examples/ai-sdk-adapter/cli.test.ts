import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { project } from "../../apps/cli/test/cli.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const write = (file_path) => ({ tool: "Write", input: { file_path, content: "marker" } });

function run({ run }, persona, adapter) {
  return run(["run", persona, "-p", "Write.", "--model", "mock/one", "--adapter", adapter], {
    env: {
      NODE_OPTIONS: `--import=${new URL("test/default-provider.js", import.meta.url)}`,
      REPLIES: JSON.stringify([write("src/a.md"), write("docs/a.md")]),
    },
  });
}

function install(root) {
  mkdirSync(join(root, "node_modules"));
  symlinkSync(here, join(root, "node_modules/my-adapter"));
  return "my-adapter";
}

test.each([
  ["path", (root) => relative(root, join(here, "adapter.js"))],
  ["package name", install],
])("persona run loads the adapter by %s, and it holds the limits", (_, specifierIn) => {
  const place = project();
  const { status, stdout, stderr } = run(place, "./writer.md", specifierIn(place.root));
  expect(status, stderr).toBe(0);
  expect(stdout.trim()).toBe("mock/one: You write the docs.");
  expect(existsSync(join(place.root, "docs/a.md"))).toBe(true);
  expect(existsSync(join(place.root, "src/a.md"))).toBe(false);
});

test("persona run stops when the adapter would lose a limit", () => {
  const place = project({
    "coder.md": `---
name: coder
permissions: { allowed_tools: [Write, Bash, "Read(docs/**)"] }
---
`,
  });
  const { status, stderr } = run(place, "./coder.md", join(here, "adapter.js"));
  expect(status).not.toBe(0);
  expect(stderr).toContain("would lose a limit of coder (");
  expect(existsSync(join(place.root, "docs/a.md"))).toBe(false);
});
