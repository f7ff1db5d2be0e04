import type { Consent, SetupConsent } from "@personakit/runtime";
import { EXIT } from "./exit-codes.js";
import { showDiff } from "./show-diff.js";
import { setupLines } from "./show-setup.js";
import { printable, printError, printVerbatim } from "./terminal.js";

/** The flags of a command that puts a persona to work by its name. */
export interface ConsentFlags {
  readonly trustProject?: boolean;
}

/** Shows something with `explain`, then asks for a yes or a no. */
export type Ask = (question: string, explain: () => void) => Promise<boolean>;

/** Consent by the flag, else by a question when someone is at the terminal. */
export function consentFrom(flags: ConsentFlags, ask: Ask = askAtStart): Consent | undefined {
  if (flags.trustProject) return true;
  if (!isAttended()) return undefined;
  return async (diff, { path, shadows }, sinceTrusted) =>
    (await ask(`Use the project's ${diff.to}?`, () => {
      const isUsers = shadows.find(({ source }) => source !== "project")?.source === "user";
      const owner = isUsers ? "your own" : "the built-in";
      const from = `${sinceTrusted ? "the trusted" : owner} ${diff.from}`;
      printError(`This project replaces ${from} with a wider persona:\n${path}`);
      showDiff({ ...(sinceTrusted ?? diff), from, to: `the project's ${diff.to}` }, "stderr");
    })) && "remember";
}

/** The question about a project's hooks, `env` and MCP servers, when someone is at the terminal. */
export function setupConsent(ask: Ask = askAtStart): SetupConsent | undefined {
  if (!isAttended()) return undefined;
  return (setup) =>
    ask("Trust them, until they change?", () => {
      const lead = "This project has its own hooks, env or MCP servers:";
      printVerbatim([lead, ...setupLines(setup)].join("\n"));
    });
}

/** Whether someone is at the terminal to answer a question. */
export const isAttended = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Nothing has started yet, so Ctrl-C ends the command and no further question follows. */
export async function askAtStart(question: string, explain: () => void): Promise<boolean> {
  explain();
  const { default: confirm } = await import("@inquirer/confirm");
  const config = { message: printable(question), default: false };
  return confirm(config, { output: process.stderr }).catch(() => process.exit(EXIT.stopped));
}
