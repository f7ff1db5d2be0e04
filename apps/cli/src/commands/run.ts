import { text } from "node:stream/consumers";
import { PersonaError, type RunEvent, withAllowedDomains } from "@personakit/core";
import { consentTo, type LaunchedPersona, launchPersona, preflight } from "@personakit/runtime";
import { hostsFor } from "../adapters.js";
import { type ConsentFlags, consentFrom, setupConsent } from "../consent.js";
import { EXIT } from "../exit-codes.js";
import type { HostFlags } from "../hosts.js";
import { keepLog, type LogFlag, pointToLog } from "../keep-log.js";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic, reportError } from "../report.js";
import { reportRefusal } from "../report-refusal.js";
import { stopSignal } from "../stop-signal.js";
import { printableLines, printError, printJson, write } from "../terminal.js";

interface RunOptions extends PersonaOptions, HostFlags, ConsentFlags {
  readonly prompt?: string;
  readonly model?: string;
  readonly json?: boolean;
}

/** `persona run`: opens a persona in its host, or with a prompt runs it unattended. */
export async function run(
  argument: string,
  { log: logs, ...options }: RunOptions & LogFlag,
): Promise<void> {
  const { root, adapter, model, allowDomain: allowDomains, json } = options;
  const persona = await consentTo(argument, {
    root,
    consent: consentFrom(options),
    onWarning: reportDiagnostic,
  });
  const prompt = options.prompt === "-" ? await text(process.stdin) : options.prompt;
  if (prompt === undefined ? json || !process.stdin.isTTY : !prompt.trim()) {
    const message =
      "Give a prompt with -p TEXT, or pipe one in with -p -. Only a terminal, without --json, can do without one.";
    throw PersonaError.of("no-prompt", message);
  }
  const checked = await preflight([persona], options);
  if (!checked.passed) {
    checked.diagnostics.forEach(reportDiagnostic);
    process.exitCode = EXIT.refused;
    return;
  }
  const log = keepLog(logs, root);
  const launched = await launchPersona(withAllowedDomains(persona, allowDomains), {
    root,
    model,
    adapter,
    checked,
    log,
    acceptUnknown: options.acceptUnknown,
    trustSetup: setupConsent(),
    hosts: hostsFor(options),
    onWarning: reportDiagnostic,
  });
  printError(`Running ${persona.name} in ${launched.launch.policy.root}`);
  if (prompt === undefined) process.exitCode = await launched.open();
  else await answer(launched, prompt, json ? printJson : show);
  pointToLog(log);
}

async function answer(launched: LaunchedPersona, prompt: string, print: typeof show) {
  const signal = stopSignal();
  const events = launched.run({ prompt, signal });
  try {
    for await (const event of events) print(event);
    if (signal.aborted) process.exitCode = EXIT.stopped;
  } catch (error) {
    reportError(error);
    process.exitCode = EXIT.refused;
  }
}

function show(event: RunEvent): void {
  if (event.type === "warning") reportDiagnostic(event.diagnostic);
  if (event.type === "done" && event.reply) write(`${printableLines(event.reply)}\n`);
  if (event.type === "decision") reportRefusal(event);
}
