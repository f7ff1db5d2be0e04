import { conformanceCases } from "@personakit/core/testing";
import { test } from "vitest";
import { adapter, geminiWorld, replaceRelay, setUserSettings } from "../test/host.js";

const cases = conformanceCases({
  usesHook: true,
  async connect(model) {
    const world = await geminiWorld(model);
    return {
      adapter,
      env: world.env,
      trust: (root) =>
        world.write("~/.gemini/trustedFolders.json", JSON.stringify({ [root]: "TRUST_FOLDER" })),
      // The host takes silence for a yes, so only the missing ticket stops the call.
      cutHook: () => replaceRelay(world, "exit 0"),
      dropHook: () => setUserSettings(world, { hooksConfig: { disabled: ["persona"] } }),
    };
  },
});

for (const { name, run } of cases) test(name, run);
