import { type Adapter, PersonaError } from "@personakit/core";
import { resolveRoot } from "@personakit/core/internal";
import { loadUserConfig, type UserConfig } from "@personakit/discovery";
import { installedProgram } from "@personakit/host-kit/internal";
import type { HostCatalog } from "@personakit/runtime";
import { HOSTS, type HostFlags } from "./hosts.js";
import { reportDiagnostic } from "./report.js";

const NAMES = [...HOSTS.keys()];

/** The built-in hosts, set up as the flags and the user's config say. Each loads when it is used. */
export function hostsFor(flags: HostFlags): HostCatalog {
  const config = loadUserConfig();
  const warned = new Set<string>();
  return {
    names: NAMES,
    defaultName: async () => configuredHost(config) ?? installedHost(resolveRoot(flags)),
    load(name) {
      const host = HOSTS.get(name);
      // No error, since one pipeline may mix hosts.
      if (flags.mcpConfig?.length && !host?.takesMcpConfig && !warned.has(name)) {
        warned.add(name);
        warnOfMcpConfig(name);
      }
      return host?.adapter(flags, config.values) as Promise<Adapter>;
    },
  };
}

/** Every built-in adapter. */
export function adaptersFor(flags: HostFlags): Promise<Adapter[]> {
  return Promise.all(NAMES.map(hostsFor(flags).load));
}

function warnOfMcpConfig(host: string): void {
  const message = `${host} does not take --mcp-config. Add those servers to your own settings for ${host}.`;
  reportDiagnostic({ severity: "warning", code: "mcp-config", message });
}

function configuredHost({ defaultAdapter, path: file }: UserConfig): string | undefined {
  const name = defaultAdapter?.toLowerCase();
  if (name === undefined || HOSTS.has(name)) return name;
  const message = `default_adapter is ${JSON.stringify(defaultAdapter)}, and must be one of: ${NAMES.join(", ")}.`;
  throw PersonaError.of("invalid-config", message, { file });
}

function installedHost(root: string): string {
  const found = NAMES.find((name) => installedProgram(name, { root, env: process.env }));
  if (found) return found;
  const lines = [
    "No host is on PATH. A copy that the project supplies is not used. Install one:",
    ...[...HOSTS.values()].map(({ npmPackage }) => `  npm install --global ${npmPackage}`),
  ];
  throw PersonaError.of("host-missing", lines.join("\n"));
}
