import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { project } from "../../test/cli.js";

test("the demo holds the real filesystem server to a persona", () => {
  const demo = fileURLToPath(new URL("../../../../examples/demo/demo.mjs", import.meta.url));
  const { status, stdout, stderr } = spawnSync(process.execPath, [demo], { encoding: "utf8" });
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/served: The release.*refused: .*denied by Write/s);
});

test("the server starts only under a persona that loads", () => {
  const { root, run } = project({ "broken.md": "---\ntools: [Read\n---\nHi" });
  const server = ["--name", "x", "--", process.execPath, "-e", "fs.writeFileSync('started', '')"];
  expect(run(["mcp", "broken.md", ...server]).status).toBe(2);
  expect(existsSync(join(root, "started"))).toBe(false);
  run(["mcp", "writer.md", ...server]);
  expect(existsSync(join(root, "started"))).toBe(true);
});

test("a server that cannot start is named", () => {
  const args = ["mcp", "writer.md", "--name", "x", "--", "./no-such-server"];
  const { status, stdout, stderr } = project().run(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("no-such-server");
});
