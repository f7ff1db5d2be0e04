import { PersonaError, withAllowedDomains } from "@personakit/core";
import {
  engineOfRun,
  findPipeline,
  type RunOptions,
  runPipeline,
  runStep,
} from "@personakit/pipeline";
import { hostsFor } from "../adapters.js";
import { type ConsentFlags, consentFrom, setupConsent } from "../consent.js";
import { EXIT } from "../exit-codes.js";
import type { HostFlags } from "../hosts.js";
import { keepLog, type LogFlag, pointToLog } from "../keep-log.js";
import { loadTemporal, meetingOf, type TemporalFlags } from "../load-temporal.js";
import { stopSignal } from "../stop-signal.js";
import { printJson } from "../terminal.js";
import { followRun } from "./pipeline-run-progress.js";
import { showSummary } from "./pipeline-run-summary.js";

interface PipelineRunOptions extends HostFlags, ConsentFlags, TemporalFlags {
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
  const meeting = meetingOf(
    options,
    options.resume ? engineOfRun(pipeline, options.resume) : undefined,
  );
  if (meeting && (options.adapter || options.mcpConfig?.length || options.sandbox === false)) {
    const message =
      "The workers run the steps, so give --adapter, --mcp-config and --no-sandbox to them.";
    throw PersonaError.of("usage", message);
  }
  const settings: RunOptions = {
    ...options,
    engine: meeting && (await loadTemporal(pipeline.root)).temporal(meeting),
    log: meeting ? undefined : keepLog(logs, options.root),
    consent: consentFrom(options),
    trustSetup: setupConsent(),
    noSandbox: options.sandbox === false,
    hosts: hostsFor(options),
    adjustPersona: (persona) => withAllowedDomains(persona, options.allowDomain),
    // A run on Temporal outlives a terminal that is closed.
    signal: meeting ? stopSignal(["SIGINT"]) : stopSignal(),
    ...(await followRun()),
  };
  const result = await (step === undefined
    ? runPipeline(pipeline, settings)
    : runStep(pipeline, step, settings));
  if (options.json) printJson(result);
  else showSummary(result, step === undefined ? { name, root: options.root } : undefined);
  if (process.stderr.isTTY) pointToLog(settings.log);
  process.exitCode = STATUS[result.status];
}
