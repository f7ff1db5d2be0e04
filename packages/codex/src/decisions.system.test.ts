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
  leftOut: { "web call": 4 },
});
