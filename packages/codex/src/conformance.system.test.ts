import { conformanceCases } from "@personakit/core/testing";
import { test } from "vitest";
import { cutRelays } from "../../host-kit/test/hook-faults.js";
import { codexWorld, onWire, PLAIN_MODEL, UNTRUST_HOOKS } from "../test/world.js";

/** The names in the tool table, where the model has another. */
const IN_TABLE = { exec_command: "Bash", apply_patch: "Write" };
const inTable = (name) =>
  IN_TABLE[name] ?? name.replace(/^mcp__personakit\.(?=[A-Z])/, "").replace(".", "__");

const cases = conformanceCases({
  usesHook: true,
  model: PLAIN_MODEL,
  async connect(model) {
    const world = await codexWorld(async (request) => {
      const reply = await model({ ...request, tools: request.tools.map(inTable) });
      return "text" in reply ? reply : onWire(reply);
    });
    return {
      adapter: world.adapter,
      env: world.env,
      trust: world.trust,
      cutHook: () => cutRelays(world),
      dropHook: () => world.wrap(UNTRUST_HOOKS),
    };
  },
});

for (const { name, run } of cases) test(name, run);
