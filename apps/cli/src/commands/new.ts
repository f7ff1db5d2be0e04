import { relative } from "node:path";
import { resolveRoot } from "@personakit/core/internal";
import { createPersona, draftPersona, savePersona } from "@personakit/discovery";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic } from "../report.js";
import { print, printError, printJson } from "../terminal.js";

interface NewOptions extends PersonaOptions {
  readonly from?: readonly string[];
  readonly extends?: readonly string[];
  readonly json?: boolean;
}

/** `persona new`: writes a starter or a draft, and prints its path. */
export async function newPersona(name: string, { root, from, json, ...rest }: NewOptions) {
  const options = { root, extends: rest.extends?.flatMap((names) => names.split(/\s*,\s*/)) };
  const path = from ? await writeDraft(name, from, options) : createPersona(name, options);
  if (json) {
    printJson({ name, path });
    return;
  }
  print(relative(".", path));
  printError(`${from ? "Read it and edit" : "Edit"} it, then run "persona test ${name}".`);
}

async function writeDraft(name: string, from: readonly string[], options: NewOptions) {
  const { openSources } = await import("../draft-sources.js");
  const sources = await openSources(from, resolveRoot(options));
  const draft = await draftPersona(name, { ...options, ...sources });
  if (draft.calls === 0 && sources.settings.length === 0)
    throw new Error(
      `No call that ran was found in ${from.join(", ")}, so there is nothing to draft from.`,
    );
  savePersona(draft);
  [...sources.diagnostics, ...draft.diagnostics].forEach(reportDiagnostic);
  const { written, total } = draft.rules;
  const calls =
    draft.calls === 0 ? "" : ` from ${draft.calls} ${draft.calls === 1 ? "call" : "calls"}`;
  printError(`Drafted ${written} rules${calls}. With the rules that it extends, it has ${total}.`);
  return draft.path;
}
