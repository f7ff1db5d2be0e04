import { realpathSync } from "node:fs";
import { resolveRoot } from "@personakit/core/internal";
import { doctor as examine } from "@personakit/runtime";
import { trySandbox } from "@personakit/sandbox";
import { hostsFor } from "../adapters.js";
import { EXIT } from "../exit-codes.js";
import type { HostFlags } from "../hosts.js";
import type { PersonaOptions } from "../open-persona.js";
import { print, printJson, printProse } from "../terminal.js";

interface DoctorOptions extends PersonaOptions, HostFlags {
  readonly json?: boolean;
}

const STYLES = { ok: "green", warning: "yellow", failed: "red" } as const;
const INDENT = 9;

/** `persona doctor`: prints what works on this machine, and the cure for what does not. */
export async function doctor(persona: string | undefined, options: DoctorOptions): Promise<void> {
  const hosts = hostsFor(options);
  const command = [process.execPath, realpathSync(process.argv[1] ?? "")];
  const found = await Promise.all([
    options.sandbox === false ? [] : trySandbox({ root: resolveRoot(options), env: process.env }),
    examine(persona, { ...options, hosts, command }),
  ]);
  const checks = found.flat();
  const ok = checks.every(({ status }) => status !== "failed");
  const isBroken = checks.some(
    ({ subject, status }) => subject === "persona" && status === "failed",
  );
  if (!ok) process.exitCode = isBroken ? EXIT.badInput : EXIT.refused;
  if (options.json) return printJson({ ok, checks });
  for (const { subject, status, message, cure } of checks) {
    printProse(`${subject}: ${message}`, { text: status.padEnd(INDENT), style: STYLES[status] });
    // A cure may hold a command, which must stay on one line to be copied.
    for (const line of cure?.split("\n") ?? []) print(line, { text: "".padEnd(INDENT) });
  }
}
