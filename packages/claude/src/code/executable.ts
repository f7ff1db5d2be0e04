import type { Launch } from "@personakit/core";
import { findHostProgram } from "@personakit/host-kit/internal";

const PROGRAM = {
  title: "Claude Code",
  command: "claude",
  npmPackage: "@anthropic-ai/claude-code",
};

/** The Claude Code to start: the one that the caller named, or the user's own on PATH. */
export function findExecutable(
  { env, policy: { root } }: Pick<Launch, "env"> & { readonly policy: { readonly root: string } },
  named?: string,
): string {
  return findHostProgram(PROGRAM, { root, env }, named);
}
