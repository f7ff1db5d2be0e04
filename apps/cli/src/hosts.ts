import type { Adapter, Hook } from "@personakit/core";
import type { ScopeFlags } from "./commands/scopes.js";

/** The flags of a command that starts personas in a host. */
export interface HostFlags extends ScopeFlags {
  readonly adapter?: string;
  readonly allowDomain?: readonly string[];
  readonly mcpConfig?: readonly string[];
  readonly sandbox?: boolean;
}

/** A built-in host. Its hook loads alone, since it runs before every tool call. */
interface Host {
  adapter(flags: HostFlags, config: Readonly<Record<string, unknown>>): Promise<Adapter>;
  hook(): Promise<Hook>;
}

/** Every built-in host. The first is the default. */
export const HOSTS: ReadonlyMap<string, Host> = new Map([
  [
    "claude",
    {
      adapter: async ({ allowDomain, sandbox, mcpConfig }, config) =>
        (await import("@personakit/claude")).claudeCode({
          allowDomains: allowDomain,
          noSandbox: sandbox === false,
          mcpConfig,
          config,
        }),
      hook: async () => (await import("@personakit/claude/hook")).claudeHook,
    } satisfies Host,
  ],
]);
