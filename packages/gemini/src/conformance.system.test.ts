import { conformanceCases } from "@personakit/core/testing";
import { test } from "vitest";
import { adapter, geminiWorld } from "../test/host.js";

const cases = conformanceCases({
  async connect(model) {
    return { adapter, env: (await geminiWorld(model)).env };
  },
});

for (const { name, run } of cases) test(name, run);
