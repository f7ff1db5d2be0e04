import { rmSync } from "node:fs";
import { replayDecisions } from "../../host-kit/test/replay-decisions.js";
import { adapter, geminiWorld, MODEL, program, setUserSettings } from "../test/host.js";

/** Many like calls in a row would count as a loop. */
const SETTINGS = { model: { disableLoopDetection: true } };

replayDecisions({
  connect: async (script) => ({ world: await geminiWorld(script, {}, SETTINGS), adapter }),
  addServers(world, mcpServers) {
    setUserSettings(world, { ...SETTINGS, mcpServers });
    // The host itself needs the real ripgrep and Node.
    rmSync(`${world.bin}/rg`);
    const standIn = world.read(`${world.bin}/node`);
    const real = `[ "$1" != "${program}" ] || exec "${process.execPath}" "$@"`;
    world.write(
      `${world.bin}/node`,
      standIn.replace("\n", () => `\n${real}\n`),
    );
  },
  tools: adapter.tools,
  launch: { model: MODEL },
  translate({ tool, input }, byTable) {
    if (tool.startsWith("mcp__")) return { tool: tool.replaceAll("__", "_"), input };
    if (tool === "Edit") return { ...byTable, input: { ...input, instruction: "Edit it." } };
    if (tool === "Grep" || tool === "Glob")
      return { ...byTable, input: { pattern: "text", ...byTable.input } };
    return byTable;
  },
  leftOut: { "web call": 4 },
});
