import { replayDecisions } from "../../host-kit/test/replay-decisions.js";
import { codexWorld, onWire } from "../test/world.js";
import { TOOLS } from "./tools.js";

const HAS = /^(?:Bash|Read|Grep|Glob|Write|Edit)$|^mcp__/;

replayDecisions({
  tools: TOOLS,
  async connect(script) {
    const world = await codexWorld(script);
    return { world, adapter: world.adapter };
  },
  addServers: (world, servers) => world.addServers(servers),
  translate: (call) => (HAS.test(call.tool) ? onWire(call) : `no ${call.tool} tool`),
  leftOut: {},
});
