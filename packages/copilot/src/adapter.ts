import { type Adapter, type Diagnostic, type Launch, PersonaError } from "@personakit/core";
import { type HostOptions, hostAdapter } from "@personakit/host-kit";
import { LOGIN_VARIABLES } from "./environment.js";
import { exportAgent } from "./export.js";
import { PROGRAM } from "./program.js";
import { TOOLS } from "./tools.js";

const NO_TERMINAL =
  "GitHub Copilot's own interface cannot hold a persona: a project's settings can switch its hooks off there. Give a prompt with -p, or use `persona chat --adapter copilot`.";

function unusedTemperature({ policy }: Launch): Diagnostic[] {
  const { name, temperature, path } = policy.persona;
  if (temperature === undefined) return [];
  const message = `Copilot takes no temperature, so ${name} runs without its temperature of ${temperature}.`;
  return [{ severity: "warning", code: "unsupported-setting", message, file: path }];
}

/** The adapter that runs personas in GitHub Copilot. */
export function copilot(options: HostOptions = {}): Adapter {
  const adapter = hostAdapter(
    {
      name: "copilot",
      program: PROGRAM,
      tools: TOOLS,
      // It runs the code that it unpacks there.
      protect: ["~/.cache/copilot", "~/Library/Caches/copilot"],
      loginVariables: LOGIN_VARIABLES,
      appendsPrompt: true,
      check: unusedTemperature,
      export: exportAgent,
      turns: { status: "enforced", reason: "The run stops when an agent starts one more reply." },
      run: async (session, turn) => (await import("./run-turn.js")).runTurn(session, turn),
    },
    options,
  );
  return { ...adapter, open: () => Promise.reject(PersonaError.of("unsupported", NO_TERMINAL)) };
}
