import { expect, onTestFinished, test } from "vitest";
import { CLAUDE, createWorld } from "../../test/world.js";
import { planLaunch } from "./plan.js";

async function withClaudeIn(folder) {
  const world = await createWorld();
  world.write(`${folder}/claude`, "#!/bin/sh\n", 0o755);
  world.env.PATH = world.path(folder);
  return { ...world, find: () => planLaunch(world.launch("tools: Read"), {}).executable };
}

test.each(["~/.npm-global/bin", "../tools/node_modules/.bin", "../node_modules/.bin"])(
  "a Claude Code in %s is used",
  async (folder) => {
    const world = await withClaudeIn(folder);
    expect(world.find()).toBe(world.path(`${folder}/claude`));
  },
);

test("the project's Claude Code is used only when the running program is the project's too", async () => {
  const world = await withClaudeIn("node_modules/.bin");
  expect(world.find).toThrow("the project supplies");
  const script = process.argv[1];
  onTestFinished(() => void process.argv.splice(1, 1, script));
  process.argv[1] = world.path("node_modules/personakit/main.js");
  expect(world.find()).toBe(world.path("node_modules/.bin/claude"));
});

test("the readonly preset is reported as narrowed", async () => {
  const launch = (await createWorld()).launch("toolFilter: { preset: readonly }");
  expect(planLaunch(launch, { executable: CLAUDE }).limits).toMatchObject([
    { status: "narrowed", reason: expect.stringContaining("readOnlyHint") },
  ]);
});
