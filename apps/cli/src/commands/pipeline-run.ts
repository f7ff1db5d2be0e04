import { PersonaError, withAllowedDomains } from "@personakit/core";
import {
  findPipeline,
  type PipelineEvent,
  type RunOptions,
  type RunResult,
  runPipeline,
  runStep,
} from "@personakit/pipeline";
import { hostsFor } from "../adapters.js";
import { type ConsentFlags, consentFrom, setupConsent } from "../consent.js";
import { EXIT } from "../exit-codes.js";
import type { HostFlags } from "../hosts.js";
import { keepLog, type LogFlag, pointToLog } from "../keep-log.js";
import { reportDiagnostic } from "../report.js";
import { reportRefusal } from "../report-refusal.js";
import { stopSignal } from "../stop-signal.js";
import { print, printError, printJson } from "../terminal.js";

interface PipelineRunOptions extends HostFlags, ConsentFlags {
  readonly root?: string;
  readonly input?: string;
  readonly resume?: string | true;
  readonly concurrency?: number;
  readonly step?: string;
  readonly artifacts?: string;
  readonly json?: boolean;
}

const STATUS = {
  completed: EXIT.ok,
  rejected: EXIT.ok,
  failed: EXIT.refused,
  stopped: EXIT.stopped,
} as const;

/** `persona pipeline run`: progress goes to standard error, and the summary to standard output. */
export async function pipelineRun(
  name: string,
  { log: logs, ...options }: PipelineRunOptions & LogFlag,
): Promise<void> {
  const { step } = options;
  if (step === undefined && options.artifacts !== undefined)
    throw PersonaError.of("usage", "--artifacts feeds one step. Name it with --step.");
  const pipeline = findPipeline(name, { root: options.root });
  const settings: RunOptions = {
    ...options,
    log: keepLog(logs, options.root),
    consent: consentFrom(options),
    trustSetup: setupConsent(),
    hosts: hostsFor(options),
    adjustPersona: (persona) => withAllowedDomains(persona, options.allowDomain),
    signal: stopSignal(),
    onEvent: await chooseProgress(),
  };
  const result = await (step === undefined
    ? runPipeline(pipeline, settings)
    : runStep(pipeline, step, settings));
  if (options.json) printJson(result);
  else showSummary(name, result, step === undefined);
  if (process.stderr.isTTY) pointToLog(settings.log);
  process.exitCode = STATUS[result.status];
}

async function chooseProgress(): Promise<(event: PipelineEvent) => void> {
  const { isTTY, columns } = process.stderr;
  if (!isTTY || !columns || process.env.TERM === "dumb") return showProgress;
  return (await import("./pipeline-run-board.js")).liveBoard(showProgress);
}

function showProgress(event: PipelineEvent): void {
  switch (event.type) {
    case "run-started":
      printError(`${event.resumed ? "resuming" : "running in"} ${event.dir}`);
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
    case "step-ended":
      printError(`${event.step}: ${event.status}${event.error ? `. ${event.error}` : ""}`);
  }
}

function showSummary(
  name: string,
  { status, dir, steps, patches }: RunResult,
  canResume: boolean,
): void {
  for (const step of steps) {
    const style =
      step.status === "completed" ? "green" : step.status === "failed" ? "red" : "yellow";
    print(step.id, { text: step.status.padEnd(11), style });
    for (const path of step.artifacts) print(`  ${path}`);
  }
  for (const { step, path } of patches) {
    print(`To apply the changes of ${step}, run this at the top of the repository:`);
    print(`  git apply ${quote(path)}`);
  }
  print(`The run ${status}. Its files are in ${dir}`);
  if (canResume && status !== "completed")
    print(`To continue: persona pipeline run ${quote(name)} --resume ${quote(dir)}`);
}

const quote = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
