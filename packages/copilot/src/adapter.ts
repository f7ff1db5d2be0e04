import type { Adapter } from "@personakit/core";
import { type HostOptions, hostAdapter } from "@personakit/host-kit";

/** The adapter that runs personas in GitHub Copilot. */
export function copilot(options: HostOptions = {}): Adapter {
  const program = { title: "GitHub Copilot", command: "copilot", npmPackage: "@github/copilot" };
  return hostAdapter({ name: "copilot", program, tools: {} }, options);
}
