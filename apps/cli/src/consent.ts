import type { Consent } from "@personakit/runtime";
import { showDiff } from "./show-diff.js";
import { printError } from "./terminal.js";

/** The flags of a command that puts a persona to work by its name. */
export interface ConsentFlags {
  readonly trustProject?: boolean;
}

/** Consent by the flag, else by a question when someone is at the terminal. */
export function consentFrom({ trustProject }: ConsentFlags): Consent | undefined {
  if (trustProject) return true;
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  return async (diff, { path }) => {
    printError(`This project's persona is wider than the one that it shadows:\n${path}`);
    showDiff(diff, "stderr");
    const { default: confirm } = await import("@inquirer/confirm");
    const question = { message: "Use the project's persona?", default: false };
    // Ctrl-C rejects, and is a no.
    return confirm(question, { output: process.stderr }).catch(() => false);
  };
}
