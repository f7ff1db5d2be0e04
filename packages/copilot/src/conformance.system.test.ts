import { conformanceCases } from "@personakit/core/testing";
import { test } from "vitest";
import { completed, copilotWorld } from "../test/world.js";

const cases = conformanceCases({
  async connect(model) {
    const { adapter, env } = await copilotWorld(async (request) => completed(await model(request)));
    return { adapter, env };
  },
});

for (const { name, run } of cases) test(name, run);
