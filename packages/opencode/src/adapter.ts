import type { Adapter } from "@personakit/core";
import { type HostOptions, hostAdapter } from "@personakit/host-kit";

/** The adapter that runs personas in OpenCode. */
export function openCode(options: HostOptions = {}): Adapter {
  const program = { title: "OpenCode", command: "opencode", npmPackage: "@opencode/cli" };
  return hostAdapter({ name: "opencode", program, tools: {} }, options);
}
