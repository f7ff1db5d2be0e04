import type { Adapter } from "@personakit/core";
import { type HostOptions, hostAdapter } from "@personakit/host-kit";

/** The adapter that runs personas in Gemini CLI. */
export function geminiCli(options: HostOptions = {}): Adapter {
  const program = { title: "Gemini CLI", command: "gemini", npmPackage: "@google/gemini-cli" };
  return hostAdapter({ name: "gemini", program, tools: {} }, options);
}
