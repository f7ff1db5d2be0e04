import { replayDecisions } from "../../host-kit/test/replay-decisions.js";
import { codexWorld, onWire } from "../test/world.js";
import { TOOLS } from "./tools.js";

replayDecisions({
  tools: TOOLS,
  async connect(script) {
    const world = await codexWorld(script);
    return { world, adapter: world.adapter };
  },
  addServers: (world, servers) => world.addServers(servers),
  translate: onWire,
  // Codex edits with a patch, which an allow on Write grants too.
  differs: { "path rules": { "Edit(src/a.ts)": "allow" } },
  leftOut: { "web call": 4 },
});
