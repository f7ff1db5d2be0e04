import { claudeCode } from "@personakit/claude";
import type { Adapter, Decision, ToolCall } from "@personakit/core";
import { loadUserConfig } from "@personakit/discovery";
import type { ScopeFlags } from "./commands/scopes.js";
import { printError } from "./terminal.js";

/** The flags of a command that starts personas in a host. */
export interface HostFlags extends ScopeFlags {
  readonly adapter?: string;
  readonly allowDomain?: readonly string[];
  readonly mcpConfig?: readonly string[];
  readonly sandbox: boolean;
}

/** The built-in adapters, set up as the flags and the user's config say. */
export function adaptersFor({ allowDomain, sandbox, mcpConfig }: HostFlags): Adapter[] {
  const config = loadUserConfig().values;
  return [claudeCode({ allowDomains: allowDomain, noSandbox: !sandbox, mcpConfig, config })];
}

/** Aborts on Ctrl-C or a request to end. A second Ctrl-C ends the process at once. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stop.abort());
  return stop.signal;
}

/** Prints a refused call on standard error. */
export function reportRefusal(event: { call: ToolCall; decision: Decision }, lead = ""): void {
  const { verdict, reason, hint } = event.decision;
  if (verdict === "deny")
    printError(`${lead}refused ${event.call.tool}: ${reason}${hint ? `\n${hint}` : ""}`);
}
