import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { PersonaError } from "@personakit/core";
import { stringifyJson } from "../protocol/json.js";
import type { AuditEvent } from "./types.js";

/** Options of `auditLog`. */
export interface AuditLogOptions {
  /** Also records `input`, and `reason`, which quotes it. They can hold secrets. */
  readonly values?: boolean;
}

/**
 * An `onAudit` that appends one JSON line for each decision, before the call runs. Throws a
 * `PersonaError` if the file cannot be written. A new file is readable by its owner only.
 */
export function auditLog(path: string, options: AuditLogOptions = {}): (event: AuditEvent) => void {
  const file = resolve(path);
  const append = (text: string): void => {
    try {
      // Opened anew each time, so that the log can be rotated.
      appendFileSync(file, text, { mode: 0o600 });
    } catch (error) {
      const message = `The audit log cannot be written (${(error as NodeJS.ErrnoException).code}). Name a writable file in a folder that exists.`;
      throw PersonaError.of("audit-log", message, { file });
    }
  };
  append("");
  return ({ persona, tool, verdict, rule, reason, input }) => {
    const entry = { time: new Date().toISOString(), persona, tool, verdict, rule };
    append(`${stringifyJson(options.values ? { ...entry, reason, input } : entry)}\n`);
  };
}
