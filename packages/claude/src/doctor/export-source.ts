import { dirname, resolve } from "node:path";
import { type DoctorContext, hasLimits, type Persona, PersonaError } from "@personakit/core";
import { limitsPastText, quoteWord, realPath } from "@personakit/core/internal";
import { limitKeys, referenceTo } from "../export/frontmatter.js";
import type { Outcome } from "./hook-command.js";
import type { HostFile } from "./installations.js";

/** How an export compares with the persona that it was made from. */
export interface ExportSource {
  /** The command that writes the export afresh. */
  readonly again: string;
  readonly outcomes: readonly Outcome[];
}

/** Compares an export with its source. One that names none is compared with a persona of its own name. */
export function compareWithSource(file: HostFile, context: DoctorContext): ExportSource {
  const { exported_from: recorded, name } = file.keys;
  const named = typeof recorded === "string" ? find(recorded, file, context) : undefined;
  const source = named ?? find(String(name), file, context);
  const { root } = context;
  const again = [
    "persona export",
    source ? quoteWord(referenceTo(source)) : "PERSONA",
    `--to claude --name ${quoteWord(String(name))} --force`,
    source && limitsPastText({ persona: source, root }).length > 0 && "--no-sandbox",
    !file.isUsers && `--out ${quoteWord(dirname(file.path))}`,
  ]
    .filter(Boolean)
    .join(" ");
  const cure = `Run ${again}`;
  if (!source) {
    const message = recorded
      ? `It may be stale: its source ${recorded} is gone or does not load.`
      : "It names no source, so it cannot be compared with one.";
    return { again, outcomes: [{ status: "warning", message, cure }] };
  }
  const { keys, body = "" } = file;
  const limits = hasLimits(source) ? limitKeys(source) : { permissions: undefined };
  const scopes = source.tokenScopes.length > 0 ? source.tokenScopes : undefined;
  const expected = { ...limits, maxTurns: source.maxTurns, token_scopes: scopes };
  const sameLimits = Object.entries(expected).every(
    ([key, value]) => JSON.stringify(value) === JSON.stringify(keys[key]),
  );
  // A template's text depends on the model and the folder of the export.
  if (sameLimits && (source.template || source.prompt === body.trim()))
    return { again, outcomes: [] };
  const differ = `${sameLimits ? "prompt differs from that" : "limits differ from those"} of ${source.path}`;
  const outcome: Outcome = named
    ? { status: "failed", message: `It is stale: its ${differ}.`, cure }
    : { status: "warning", message: `It may be stale: its ${differ}, its namesake.`, cure };
  return { again, outcomes: [outcome] };
}

function find(nameOrPath: string, file: HostFile, context: DoctorContext): Persona | undefined {
  try {
    return context
      .findPersonas(nameOrPath)
      .find(({ path = "" }) => realPath(resolve(path)) !== realPath(file.path));
  } catch (error) {
    if (error instanceof PersonaError) return undefined;
    throw error;
  }
}
