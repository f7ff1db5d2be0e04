import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command, prompt, read, scriptedRun } from "../../test/scripted-run.js";

test("a resume restores a shared workspace, and keeps the failed step's patch", async () => {
  const second = 'echo b >> app.txt; test -e "$MARKS/fixed"';
  const world = scriptedRun([
    command("a", 'echo a >> app.txt; echo a >> "$MARKS/ran"'),
    command("b", second, { dependencies: ["a"], workspace: { ref: "a" } }),
  ]);
  const failed = await world.run();
  expect(failed.status).toBe("failed");
  const hints = () => world.events.filter((each) => each.diagnostic?.code === "workspace-rebuilt");
  expect(hints()).toHaveLength(0);
  await world.run({ resume: true });
  expect(hints()).toHaveLength(1);
  writeFileSync(join(world.base, "fixed"), "");
  const resumed = await world.run({ resume: true });

  expect([resumed.status, resumed.dir]).toEqual(["completed", failed.dir]);
  expect(read(join(world.base, "ran"))).toBe("a\n");
  expect(read(failed.patches[0].path)).toContain("+b");
  expect(resumed.patches).toHaveLength(1);
  world.git("apply", resumed.patches[0].path);
  expect(read(join(world.root, "app.txt"))).toBe("one\na\nb\n");
  expect(await world.run({ resume: resumed.dir })).toEqual(resumed);
});

test("a resume refuses what it cannot continue", async () => {
  const world = scriptedRun([command("a", "false")]);
  const refusal = (options) => world.run({ resume: true, ...options }).catch(({ code }) => code);
  expect(await refusal()).toBe("no-run");
  const { dir } = await world.run({ input: "x" });
  expect(await refusal({ input: "y" })).toBe("input-changed");
  world.define([command("a", "true")]);
  expect(await refusal()).toBe("pipeline-changed");
  writeFileSync(join(dir, "state.json"), '{"version":3}');
  expect(await refusal()).toBe("state-version");
  writeFileSync(join(dir, "state.json"), "{");
  expect(await refusal()).toBe("damaged-state");
});

test("a run that is alive cannot be resumed, and is not disturbed", async () => {
  let code = "";
  const world = scriptedRun([prompt("a", "craftsman")], async ({ put }) => {
    code = await world.run({ resume: true }).catch((error) => error.code);
    put("app.txt", "two\n");
  });
  expect([(await world.run()).status, code]).toEqual(["completed", "run-alive"]);
});
