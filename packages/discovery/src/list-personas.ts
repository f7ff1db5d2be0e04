import { type Diagnostic, PersonaError } from "@personakit/core";
import { RULE_SET_NAMES } from "./built-ins.js";
import { Scope } from "./search/scope.js";
import type { DiscoveredPersona, DiscoveryOptions, PersonaList } from "./types.js";

/**
 * Lists the persona that each name leads to, sorted by name. A broken file is reported, and its
 * name is left out rather than given to a namesake.
 */
export function listPersonas(options: DiscoveryOptions = {}): PersonaList {
  const catalog = new Scope(options).catalog();
  const { names, diagnostics } = catalog.readAll();
  const personas: DiscoveredPersona[] = [];
  const ruleSets: DiscoveredPersona[] = [];
  for (const name of names) {
    const candidate = catalog.winner(name);
    if (!candidate) continue;
    try {
      const isRuleSet = candidate.index.source === "built-in" && RULE_SET_NAMES.includes(name);
      (isRuleSet ? ruleSets : personas).push(catalog.open(candidate));
    } catch (error) {
      if (!(error instanceof PersonaError)) throw error;
      for (const diagnostic of error.diagnostics) diagnostics.push(diagnostic);
      if (candidate.declaration.persona)
        diagnostics.push(childError(name, candidate.declaration.path, error));
    }
  }
  return { personas, ruleSets, diagnostics: withoutRepeats(diagnostics) };
}

/** An error that names the child's file, also when the fault is in a parent's. */
function childError(name: string, file: string, { diagnostics }: PersonaError): Diagnostic {
  const message = `${name} extends a persona that does not load. Fix that one first.`;
  return (
    diagnostics.find((each) => each.file === file) ?? {
      severity: "error",
      code: "broken-parent",
      message,
      file,
    }
  );
}

function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const identity = ({ file, line, message }: Diagnostic) => `${file}:${line}:${message}`;
  return [...new Map(diagnostics.map((each) => [identity(each), each])).values()];
}
