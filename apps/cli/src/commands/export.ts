import { realpathSync } from "node:fs";
import { compileFor, PersonaError } from "@personakit/core";
import { chooseAdapter, consentTo, preparePersona } from "@personakit/runtime";
import { adaptersFor } from "../adapters.js";
import { type ConsentFlags, consentFrom } from "../consent.js";
import { EXIT } from "../exit-codes.js";
import { allowIn, foldRuleSets } from "../fold-rule-sets.js";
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

/** `persona export`: writes a host's own file, and prints how it holds each limit. */
export async function exportPersona(argument: string, options: ExportOptions): Promise<void> {
  const { to, root, model, force } = options;
  const adapters = await adaptersFor(options);
  const persona = await consentTo(argument, { root, consent: consentFrom(options) });
  const adapter = await chooseAdapter(persona, { adapters, adapter: to }).catch((error) => {
    const names = adapters.map(({ name }) => `--to ${name}`).join(" or ");
    throw PersonaError.of("unknown-target", `${error.diagnostics[0].message}, or write ${names}.`);
  });
  if (!adapter.export)
    throw PersonaError.of(
      "unsupported",
      `The adapter ${adapter.name} exports no file. Use persona run.`,
    );
  const { tools } = adapter;
  const launch = preparePersona(persona, { root, model, tools, onWarning: reportDiagnostic });
  const exported = await adapter.export(launch, {
    command: [process.execPath, realpathSync(process.argv[1] ?? "")],
    name: options.name,
    folder: options.out,
  });
  const { name, path, limits, diagnostics = [], usage } = exported;
  diagnostics.forEach(reportDiagnostic);
  const rows = foldRuleSets(
    options.json ? [] : limits,
    ({ limit }) => allowIn(limit),
    ({ text, rows: [first] }) => ({ ...first, limit: `allow ${text}` }),
    ({ status, reason }) => status + reason,
  );
  for (const { limit, status, reason } of rows) {
    // The error gives the reason for a loss, once.
    const text = status === "lost" ? limit : `${limit}: ${reason}`;
    printProse(text, { text: status.padEnd(10), style: STYLES[status] });
  }
  try {
    await compileFor({ ...adapter, compile: () => exported }, launch);
    await exported.write({ force });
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
  if (usage) printError(usage);
}
