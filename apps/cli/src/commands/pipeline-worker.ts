import { withAllowedDomains } from "@personakit/core";
import { consentTo } from "@personakit/runtime";
import type { Meeting } from "@personakit/temporal";
import { hostsFor } from "../adapters.js";
import { type ConsentFlags, consentFrom } from "../consent.js";
import type { HostFlags } from "../hosts.js";
import { keepLog, type LogFlag } from "../keep-log.js";
import { loadTemporal, meetingOf, type TemporalFlags } from "../load-temporal.js";
import { stopSignal } from "../stop-signal.js";
import { printError } from "../terminal.js";

interface WorkerFlags extends HostFlags, ConsentFlags, LogFlag, TemporalFlags {
  readonly root?: string;
  readonly concurrency?: number;
  readonly setup?: string;
  readonly setupPersona?: string;
}

/** `persona pipeline worker`: does the steps of runs on Temporal, until it is stopped. */
export async function pipelineWorker({
  log,
  setupPersona,
  root,
  ...flags
}: WorkerFlags): Promise<void> {
  const meeting = meetingOf(flags) as Meeting;
  const { runWorker } = await loadTemporal(root ?? ".");
  const signal = stopSignal();
  signal.addEventListener("abort", () =>
    printError("Finishing the steps under way. Press Ctrl-C again to leave them to other workers."),
  );
  await runWorker({
    ...{ ...flags, ...meeting, signal },
    log: keepLog(log, root),
    noSandbox: flags.sandbox === false,
    hosts: hostsFor(flags),
    adjustPersona: (persona) => withAllowedDomains(persona, flags.allowDomain),
    setupPersona:
      setupPersona === undefined
        ? undefined
        : await consentTo(setupPersona, { root, consent: consentFrom(flags) }),
    onReady: () => printError(`The worker is ready, at ${meeting.address}.`),
    onEvent(event, run) {
      if (event.type === "warning") printError(`${run}: ${event.diagnostic.message}`);
      if (event.type === "step-started") printError(`${run} ${event.step}: started`);
      if (event.type === "step-ended") printError(`${run} ${event.step}: ${event.status}`);
    },
  });
}
