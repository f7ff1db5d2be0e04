import type { Diagnostic } from "@personakit/core";
import { createGateway, type GatewayTool } from "@personakit/mcp";
import { withSavedLogin } from "@personakit/runtime";
import { EXIT } from "../exit-codes.js";
import { openPolicy } from "../open-persona.js";
import { openServers, type ServerOptions } from "../open-servers.js";
import { reportDiagnostic } from "../report.js";
import { print, printable, printJson, wrap } from "../terminal.js";

interface ToolsOptions extends ServerOptions {
  readonly json?: boolean;
}

const STYLES = { allowed: "green", conditional: "yellow", hidden: "red" } as const;
const INDENT = 13;
const WIDTH = 80;

/** A name is never cut, since it is there to be copied into a rule. */
function printTool({ server, tool, access, rule, reason }: GatewayTool): void {
  print(`mcp__${server}__${tool}`, { text: access.padEnd(INDENT), style: STYLES[access] });
  const why = rule === null || reason.includes(rule) ? reason : `${reason} (${rule})`;
  for (const line of wrap(printable(why), WIDTH - INDENT)) print(" ".repeat(INDENT) + line);
}

/** `persona tools`: prints each tool of the servers as allowed, conditional or hidden. */
export async function tools(
  persona: string,
  command: readonly string[],
  options: ToolsOptions,
): Promise<void> {
  const policy = openPolicy(persona, options);
  const { config, root } = options;
  const checked = config ? await withSavedLogin(policy.persona, { root }) : undefined;
  const servers = openServers(command, { ...options, checked });
  const report = await createGateway({ policy, servers }).tools();
  const failures = report.errors.map(
    ({ message }): Diagnostic => ({ severity: "error", code: "server-tools", message }),
  );
  const diagnostics = [...failures, ...report.diagnostics];
  if (options.json) printJson({ tools: report.tools, diagnostics });
  else report.tools.forEach(printTool);
  diagnostics.forEach(reportDiagnostic);
  if (failures.length > 0) process.exitCode = EXIT.badInput;
  else if (diagnostics.some(({ severity }) => severity === "error"))
    process.exitCode = EXIT.refused;
}
