import { conformanceCases } from "@personakit/core/testing";
import { expect, test } from "vitest";
import { completed, copilotWorld, faultyCopilot } from "../test/world.js";

const BREAKS_HOOK = /^(?:cut|unloaded)-hook/;

const cases = conformanceCases({
  usesHook: true,
  async connect(model) {
    const world = await copilotWorld(async (request) => completed(await model(request)));
    const trust = (root) =>
      world.write("~/.copilot/config.json", JSON.stringify({ trustedFolders: [root] }));
    if (!BREAKS_HOOK.test(expect.getState().currentTestName))
      return { adapter: world.adapter, env: world.env, trust };
    const { adapter, setFault } = faultyCopilot(world);
    return {
      adapter,
      env: world.env,
      cutHook: () => setFault("cut"),
      dropHook: () => setFault("dropped"),
    };
  },
});

for (const { name, run } of cases) test(name, run);
