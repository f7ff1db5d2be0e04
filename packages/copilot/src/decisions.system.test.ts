import { replayDecisions } from "../../host-kit/test/replay-decisions.js";
import { completed, copilotWorld } from "../test/world.js";
import { TOOLS } from "./tools.js";

replayDecisions({
  tools: TOOLS,
  async connect(script) {
    const world = await copilotWorld(script);
    return { world, adapter: world.adapter };
  },
  addServers: (world, mcpServers) =>
    world.write("~/.copilot/mcp-config.json", JSON.stringify({ mcpServers })),
  translate(call, byTable) {
    const [prefix, server, tool] = call.tool.split("__");
    return prefix === "mcp" ? { ...call, tool: `${server}-${tool}` } : completed(byTable);
  },
  leftOut: { "web call": 4 },
});
