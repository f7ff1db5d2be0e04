import { claudeCode, withAllowedDomains } from "@personakit/claude";
import { PersonaError, type RunEvent } from "@personakit/core";
import { loadUserConfig } from "@personakit/discovery";
import {
  type LaunchedPersona,
  launchPersona,
  preflight,
  resolvePersona,
} from "@personakit/runtime";
import { EXIT } from "../exit-codes.js";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic, reportError } from "../report.js";
import { printableLines, printError, printJson, write } from "../terminal.js";
import type { ScopeFlags } from "./scopes.js";

interface RunOptions extends PersonaOptions, ScopeFlags {
  readonly prompt?: string;
  readonly adapter?: string;
  readonly model?: string;
  readonly allowDomain?: readonly string[];
  readonly mcpConfig?: readonly string[];
  readonly sandbox: boolean;
  readonly json?: boolean;
}

/** `persona run`: opens a persona in its host, or with a prompt runs it unattended. */
export async function run(argument: string, options: RunOptions): Promise<void> {
  const { root, prompt, adapter, model, allowDomain: allowDomains, mcpConfig, json } = options;
  const persona = resolvePersona(argument, { root });
  if (prompt === undefined ? json || !process.stdin.isTTY : !prompt.trim()) {
    const message = "Give a prompt with -p. Only a terminal, without --json, can do without one.";
    throw PersonaError.of("no-prompt", message);
  }
  const checked = await preflight([persona], options);
  if (!checked.passed) {
    checked.diagnostics.forEach(reportDiagnostic);
    process.exitCode = EXIT.refused;
    return;
  }
  const config = loadUserConfig().values;
  const launched = await launchPersona(withAllowedDomains(persona, allowDomains), {
    root,
    model,
    adapter,
    checked,
    acceptUnknown: options.acceptUnknown,
    adapters: [claudeCode({ allowDomains, noSandbox: !options.sandbox, mcpConfig, config })],
    onWarning: reportDiagnostic,
  });
  if (prompt === undefined) process.exitCode = await launched.open();
  else await answer(launched, prompt, json ? printJson : show);
}

async function answer(launched: LaunchedPersona, prompt: string, print: typeof show) {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stop.abort());
  const events = launched.run({ prompt, signal: stop.signal });
  try {
    for await (const event of events) print(event);
    if (stop.signal.aborted) process.exitCode = EXIT.stopped;
  } catch (error) {
    reportError(error);
    process.exitCode = EXIT.refused;
  }
}

function show(event: RunEvent): void {
  if (event.type === "warning") reportDiagnostic(event.diagnostic);
  if (event.type === "done" && event.reply) write(`${printableLines(event.reply)}\n`);
  if (event.type === "decision" && event.decision.verdict === "deny") {
    const { reason, hint } = event.decision;
    printError(`refused ${event.call.tool}: ${reason}${hint ? `\n${hint}` : ""}`);
  }
}
