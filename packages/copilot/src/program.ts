import type { HostProgram } from "@personakit/host-kit";

/** Copilot's command. */
export const PROGRAM: HostProgram = {
  title: "GitHub Copilot",
  command: "copilot",
  npmPackage: "@github/copilot",
};
