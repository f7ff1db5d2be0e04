import { realpathSync } from "node:fs";
import { compileSubagent } from "@personakit/claude";
import { PersonaError } from "@personakit/core";
import { loadUserConfig } from "@personakit/discovery";
import { consentTo, preparePersona } from "@personakit/runtime";
import { type ConsentFlags, consentFrom } from "../consent.js";
import { EXIT } from "../exit-codes.js";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic, reportError } from "../report.js";
import { print, printError, printJson, printProse } from "../terminal.js";

interface ExportOptions extends PersonaOptions, ConsentFlags {
  readonly to: string;
  readonly out?: string;
  readonly name?: string;
  readonly model?: string;
  readonly force?: boolean;
  readonly sandbox?: boolean;
  readonly json?: boolean;
}

const STYLES = { enforced: "green", narrowed: "yellow", lost: "red" } as const;

/** `persona export`: writes a Claude Code subagent, and prints how it holds each limit. */
export async function exportPersona(argument: string, options: ExportOptions): Promise<void> {
  const { to, root, model, force } = options;
  if (to !== "claude")
    throw PersonaError.of("unknown-target", `There is no target "${to}". Write --to claude.`);
  const persona = await consentTo(argument, { root, consent: consentFrom(options) });
  const launch = preparePersona(persona, { root, model, onWarning: reportDiagnostic });
  const { name, path, limits, diagnostics, write } = compileSubagent(launch, {
    command: [process.execPath, realpathSync(process.argv[1] ?? "")],
    name: options.name,
    folder: options.out,
    noSandbox: options.sandbox === false,
    config: loadUserConfig().values,
  });
  diagnostics.forEach(reportDiagnostic);
  for (const { limit, status, reason } of options.json ? [] : limits) {
    // The error gives the reason for a loss, once.
    const text = status === "lost" ? limit : `${limit}: ${reason}`;
    printProse(text, { text: status.padEnd(10), style: STYLES[status] });
  }
  try {
    await write({ force });
  } catch (error) {
    if (!(error instanceof PersonaError)) throw error;
    reportError(error);
    process.exitCode = EXIT.refused;
    if (options.json)
      printJson({ name, path: null, limits, diagnostics: [...diagnostics, ...error.diagnostics] });
    return;
  }
  if (options.json) return printJson({ name, path, limits, diagnostics });
  print(path);
  printError(`Use it with "claude --agent ${name}", or ask Claude Code for the ${name} subagent.`);
}
