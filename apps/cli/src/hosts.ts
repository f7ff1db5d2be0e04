import type { Adapter, Hook } from "@personakit/core";
import type { ScopeFlags } from "./commands/scopes.js";

/** The flags of a command that starts personas in a host. */
export interface HostFlags extends ScopeFlags {
  readonly root?: string;
  readonly adapter?: string;
  readonly allowDomain?: readonly string[];
  readonly mcpConfig?: readonly string[];
  readonly sandbox?: boolean;
}

/** A built-in host. Its hook loads alone, since it runs before every tool call. */
interface Host {
  /** Installs its program, which has the host's name. */
  readonly npmPackage: string;
  /** It starts the servers of `--mcp-config`. */
  readonly takesMcpConfig?: true;
  adapter(flags: HostFlags, config: Readonly<Record<string, unknown>>): Promise<Adapter>;
  hook?(): Promise<Hook>;
}

const optionsOf = ({ allowDomain, sandbox }: HostFlags) => ({
  allowDomains: allowDomain,
  noSandbox: sandbox === false,
});

/** Every built-in host. Of those that are installed, the first is the default. */
export const HOSTS: ReadonlyMap<string, Host> = new Map<string, Host>([
  [
    "claude",
    {
      npmPackage: "@anthropic-ai/claude-code",
      takesMcpConfig: true,
      adapter: async (flags, config) =>
        (await import("@personakit/claude")).claudeCode({
          ...optionsOf(flags),
          mcpConfig: flags.mcpConfig,
          config,
        }),
      hook: async () => (await import("@personakit/claude/hook")).claudeHook,
    },
  ],
  [
    "codex",
    {
      npmPackage: "@openai/codex",
      adapter: async (flags) => (await import("@personakit/codex")).codex(optionsOf(flags)),
    },
  ],
  [
    "opencode",
    {
      npmPackage: "@opencode/cli",
      adapter: async (flags) => (await import("@personakit/opencode")).openCode(optionsOf(flags)),
    },
  ],
  [
    "gemini",
    {
      npmPackage: "@google/gemini-cli",
      adapter: async (flags) => (await import("@personakit/gemini")).geminiCli(optionsOf(flags)),
    },
  ],
  [
    "copilot",
    {
      npmPackage: "@github/copilot",
      adapter: async (flags) => (await import("@personakit/copilot")).copilot(optionsOf(flags)),
    },
  ],
]);
