import type { Adapter } from "@personakit/core";
import { type HostOptions, hostAdapter } from "@personakit/host-kit";
import { LOGIN_VARIABLES } from "./environment.js";
import { exportAgent } from "./export.js";
import { PROGRAM } from "./program.js";
import { TOOLS } from "./tools.js";

/** The adapter that runs personas in GitHub Copilot. */
export function copilot(options: HostOptions = {}): Adapter {
  const adapter = hostAdapter(
    {
      name: "copilot",
      program: PROGRAM,
      tools: TOOLS,
      loginVariables: LOGIN_VARIABLES,
      appendsPrompt: true,
      export: exportAgent,
      turns: { status: "enforced", reason: "The run stops when an agent starts one more reply." },
      run: async (session, turn) => (await import("./run-turn.js")).runTurn(session, turn),
    },
    options,
  );
  return adapter;
}
