import {
  type Approval,
  createGuard,
  formatRefusal,
  PersonaError,
  withAllowedDomains,
} from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";
import { consentTo, preflight, preparePersona } from "@personakit/runtime";
import { planSandbox } from "@personakit/sandbox";
import { askAtStart, type ConsentFlags, consentFrom } from "../consent.js";
import { EXIT } from "../exit-codes.js";
import type { HostFlags } from "../hosts.js";
import { keepLog, type LogFlag, pointToLog } from "../keep-log.js";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic } from "../report.js";
import { stopSignal } from "../stop-signal.js";
import { printError } from "../terminal.js";

/** `persona exec`: runs one command as the persona would, and ends with its status. */
export async function exec(
  argument: string,
  words: readonly string[],
  { log: logs, ...options }: PersonaOptions & HostFlags & ConsentFlags & LogFlag,
): Promise<void> {
  const { root } = options;
  const persona = await consentTo(argument, {
    root,
    consent: consentFrom(options),
    onWarning: reportDiagnostic,
  });
  const checked = await preflight([persona], options);
  if (!checked.passed) throw new PersonaError(checked.diagnostics);
  const log = keepLog(logs, root);
  const launch = preparePersona(withAllowedDomains(persona, options.allowDomain), {
    ...options,
    checked,
    log,
    hostName: "exec",
    onWarning: reportDiagnostic,
  });
  const plan = planSandbox(launch, { noSandbox: options.sandbox === false });
  [...checked.diagnostics, ...plan.diagnostics].forEach(reportDiagnostic);
  // One word is a whole shell line, as the model would write it.
  const command = words.length === 1 ? words.join("") : words.map(quoteIfNeeded).join(" ");
  const sandbox = plan.open();
  try {
    const approve = process.stdin.isTTY
      ? ({ reason }: Approval) => askAtStart("Run it?", () => printError(reason))
      : undefined;
    const guard = createGuard(sandbox.policy, { approve, attended: false, shell: "bash" });
    const decision = await guard.decide({ tool: "Bash", input: { command }, cwd: launch.cwd });
    if (decision.verdict === "deny") {
      printError(formatRefusal(decision));
      process.exitCode = EXIT.refused;
      return;
    }
    const signal = stopSignal();
    const { status } = await sandbox.run(command, { inherit: true, signal });
    process.exitCode = signal.aborted ? EXIT.stopped : status;
  } finally {
    await sandbox.close();
    // A script that reads standard error expects the command's own.
    if (process.stderr.isTTY) pointToLog(log);
  }
}

const quoteIfNeeded = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : quoteWord(word);
