import { serveStdio } from "@personakit/mcp";
import { openPolicy, type PersonaOptions } from "../open-persona.js";
import { reportDiagnostic } from "../report.js";

interface McpOptions extends PersonaOptions {
  readonly name: string;
}

/** `persona mcp`: stands between the client on stdio and one server, until either closes. */
export async function mcp(
  persona: string,
  [command, ...args]: readonly [string, ...string[]],
  options: McpOptions,
): Promise<void> {
  await serveStdio({
    policy: openPolicy(persona, options),
    name: options.name,
    server: { command, args },
    onWarning: reportDiagnostic,
  });
}
