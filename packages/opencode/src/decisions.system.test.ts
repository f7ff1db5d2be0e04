import { replayDecisions } from "../../host-kit/test/replay-decisions.js";
import { configure, connect } from "../test/world.js";
import { TOOLS } from "./tools.js";

replayDecisions({
  tools: TOOLS,
  connect,
  addServers(world, servers) {
    const local = ([name, { command, args }]) => [
      name,
      { type: "local", command: [command, ...args] },
    ];
    configure(world, { mcp: Object.fromEntries(Object.entries(servers).map(local)) });
  },
  translate(call, byTable) {
    if (call.tool.startsWith("mcp__"))
      return { ...byTable, tool: call.tool.slice("mcp__".length).replace("__", "_") };
    return byTable;
  },
  leftOut: { "web call": 4 },
});
