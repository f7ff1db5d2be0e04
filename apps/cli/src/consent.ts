import type { Consent } from "@personakit/runtime";
import { EXIT } from "./exit-codes.js";
import { showDiff } from "./show-diff.js";
import { printable, printError } from "./terminal.js";

/** The flags of a command that puts a persona to work by its name. */
export interface ConsentFlags {
  readonly trustProject?: boolean;
}

/** Shows something with `explain`, then asks for a yes or a no. */
export type Ask = (question: string, explain: () => void) => Promise<boolean>;

/** Consent by the flag, else by a question when someone is at the terminal. */
export function consentFrom(flags: ConsentFlags, ask: Ask = askAtStart): Consent | undefined {
  if (flags.trustProject) return true;
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  return (diff, { path, shadows }) =>
    ask(`Use the project's ${diff.to}?`, () => {
      const isUsers = shadows.find(({ source }) => source !== "project")?.source === "user";
      const from = `${isUsers ? "your own" : "the built-in"} ${diff.from}`;
      printError(`This project replaces ${from} with a wider persona:\n${path}`);
      showDiff({ ...diff, from, to: `the project's ${diff.to}` }, "stderr");
    });
}

/** Nothing has started yet, so Ctrl-C ends the command and no further question follows. */
export async function askAtStart(question: string, explain: () => void): Promise<boolean> {
  explain();
  const { default: confirm } = await import("@inquirer/confirm");
  const config = { message: printable(question), default: false };
  return confirm(config, { output: process.stderr }).catch(() => process.exit(EXIT.stopped));
}
