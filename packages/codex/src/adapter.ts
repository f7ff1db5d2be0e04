import type { Adapter } from "@personakit/core";
import { type HostOptions, hostAdapter } from "@personakit/host-kit";

/** The adapter that runs personas in Codex. */
export function codex(options: HostOptions = {}): Adapter {
  const program = { title: "Codex", command: "codex", npmPackage: "@openai/codex" };
  return hostAdapter({ name: "codex", program, tools: {} }, options);
}
