import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "./pages.js";

function runDemo(env) {
  const demo = join(repository, "examples/demo/sandbox.mjs");
  const { status, stdout, stderr } = spawnSync(process.execPath, [demo], { env, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  return stdout;
}

test("the demo holds a script to a persona", () => {
  expect(runDemo(process.env)).toMatch(/Sandbox: Programs may not write app\.js.*unchanged\./s);
});

test("without bubblewrap, the demo says so and runs nothing", () => {
  const printed = runDemo({ PATH: "/nonexistent" });
  expect(printed).toMatch(/No sandbox is available here.*bubblewrap/s);
  expect(printed).not.toContain("persona exec");
});
