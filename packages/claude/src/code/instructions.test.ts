import { expect, test } from "vitest";
import { createWorld } from "../../test/world.js";
import { unreadableInstructions } from "./instructions.js";

test("what a Read allow excepts is kept out of CLAUDE.md's imports", async () => {
  const world = await createWorld();
  const launch = world.launch("permissions: { allowed_tools: [{ rule: Read, except: [keys/a] }] }");
  expect(unreadableInstructions(launch)).toContain(`${world.root}/keys/a`);
});
