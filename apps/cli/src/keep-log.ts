import { openUsersLog, type RunLog } from "@personakit/runtime";
import { reportDiagnostic } from "./report.js";
import { printError } from "./terminal.js";

/** The flag of each command that keeps a log. */
export interface LogFlag {
  /** False with `--no-log`. */
  readonly log?: boolean;
}

/** The run's log, unless the flag or the user's config turns it off. */
export function keepLog(wanted: boolean | undefined, root: string | undefined): RunLog | undefined {
  return wanted === false ? undefined : openUsersLog({ root, onWarning: reportDiagnostic });
}

/** Says how to see the log, if there is one. */
export function pointToLog(log: RunLog | undefined): void {
  if (log?.exists) printError(`To see this run's calls: persona log ${log.run}`);
}
