import type { Adapter } from "@personakit/core";
import { type HostOptions, hostAdapter } from "@personakit/host-kit";
import { exportAgent } from "./export.js";
import { checkModel } from "./model.js";
import { openInterface } from "./open.js";
import { runTurn } from "./run-turn.js";
import { TOOLS } from "./tools.js";

/** The adapter that runs personas in OpenCode 2. */
export function openCode(options: HostOptions = {}): Adapter {
  return hostAdapter(
    {
      name: "opencode",
      program: { title: "OpenCode", command: "opencode", npmPackage: "@opencode/cli" },
      tools: TOOLS,
      // It runs the programs and packages that it keeps there.
      protect: ["~/.cache/opencode"],
      appendsPrompt: true,
      asksInTerminal: true,
      turns: { status: "enforced", reason: "OpenCode is stopped after that many replies." },
      check: checkModel,
      export: exportAgent,
      run: runTurn,
      open: openInterface,
    },
    options,
  );
}
