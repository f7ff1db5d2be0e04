import { conformanceCases } from "@personakit/core/testing";
import { test } from "vitest";
import { cutRelays, wrapProgram } from "../../host-kit/test/hook-faults.js";
import { connect, MODEL, OPENCODE, USERS_CONFIG } from "../test/world.js";
import { openCode } from "./index.js";

const cases = conformanceCases({
  model: MODEL,
  usesHook: true,
  async connect(model) {
    const { world } = await connect(model);
    const options = { executable: OPENCODE };
    return {
      adapter: openCode(options),
      env: { ...world.env, OPENCODE_CONFIG: world.path(USERS_CONFIG) },
      cutHook: () => cutRelays(world),
      dropHook() {
        options.executable = wrapProgram(world, OPENCODE, 'rm -rf "${PERSONAKIT_RUN:?}/plugin"');
      },
    };
  },
});

for (const { name, run } of cases) test(name, run);
