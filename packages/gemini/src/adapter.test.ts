import { expect, test } from "vitest";
import { createBareWorld } from "../../host-kit/test/world.js";
import { geminiCli } from "./adapter.js";
import { checkSystemPolicies } from "./policy.js";

test.each(["0.9.0", "0.71.9", ""])("version '%s' is refused, with the cure", (version) => {
  const world = createBareWorld();
  world.write(`${world.bin}/gemini`, `#!/bin/sh\necho ${version}\n`, 0o755);
  expect(() => geminiCli().compile(world.launch("tools: [Read]"))).toThrow(/0.72.0.*npm install/);
});

test("a system policy may deny, and may not allow", () => {
  const rule = (decision) => `[[rule]]\ntoolName = "*"\ndecision = "${decision}"\npriority = 1\n`;
  const world = createBareWorld({ "deny.toml": rule("deny") });
  expect(() => checkSystemPolicies(world.root)).not.toThrow();
  world.write("allow.toml", rule("allow"));
  expect(() => checkSystemPolicies(world.root)).toThrow(/allow.toml/);
});
