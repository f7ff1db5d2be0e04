import type { PipelineEvent, RunOptions } from "@personakit/pipeline";
import { isAttended } from "../consent.js";
import { quote } from "../quote.js";
import { reportDiagnostic } from "../report.js";
import { reportRefusal } from "../report-refusal.js";
import { printError, printVerbatim } from "../terminal.js";
import type { Progress } from "./pipeline-run-board.js";
import { askAtGates } from "./pipeline-run-gate.js";

/** Shows a run on standard error, and asks at its gates when someone is at the terminal. */
export async function followRun(): Promise<Pick<RunOptions, "onEvent" | "askAtGate">> {
  const { isTTY, columns } = process.stderr;
  const showLine = plainLines();
  const progress: Progress =
    isTTY && columns && process.env.TERM !== "dumb"
      ? (await import("./pipeline-run-board.js")).liveBoard(showLine)
      : { show: showLine, hide() {} };
  return isAttended() ? askAtGates(progress) : { onEvent: progress.show };
}

function plainLines(): (event: PipelineEvent) => void {
  let dir = "";
  return (event) => {
    switch (event.type) {
      case "run-started":
        dir = event.dir;
        printError(`${event.resumed ? "resuming" : "running in"} ${dir}`);
        break;
      case "warning":
        reportDiagnostic(event.diagnostic);
        break;
      case "decision":
        reportRefusal(event, `${event.step}: `);
        break;
      case "step-started": {
        const attempt = event.attempt > 1 ? `, attempt ${event.attempt}` : "";
        printError(`${event.step}: started${attempt}${event.model ? ` (${event.model})` : ""}`);
        break;
      }
      case "retry":
        printError(`${event.step}: trying again in ${event.delayMs / 1000} s. ${event.error}`);
        break;
      case "items":
        printError(`${event.step}: ${event.over} of ${event.total} items over`);
        break;
      case "gate": {
        const command = `persona pipeline approve ${quote(dir)} --step ${quote(event.step)}`;
        printError(`${event.step}: waiting for approval. ${event.message}`.trimEnd());
        printVerbatim(`To approve it, run this. With --reject, it fails instead.\n${command}`);
        break;
      }
      case "step-ended":
        printError(`${event.step}: ${event.status}${event.error ? `. ${event.error}` : ""}`);
    }
  };
}
