import { capabilitiesOf } from "@personakit/core";
import { type DiscoveredPersona, listPersonas } from "@personakit/discovery";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic } from "../report.js";
import { print, printable, printJson, write } from "../terminal.js";

interface ListOptions extends PersonaOptions {
  readonly json?: boolean;
}

const HEADER = ["NAME", "SOURCE", "MODEL", "READ", "WRITE", "EXECUTE", "NETWORK"];
/** With the spaces between them, 80 columns. */
const WIDTHS = [24, 9, 14, 5, 5, 7, 7];
const SHORT = { allow: "allow", conditional: "cond.", deny: "deny" };

function toJson({ persona, source, path, shadows }: DiscoveredPersona) {
  return {
    name: persona.name,
    description: persona.description ?? "",
    source,
    path,
    model: persona.model ?? null,
    capabilities: capabilitiesOf(persona),
    shadows,
  };
}

/** A name is never cut, since it is there to be typed. A long one gets a line of its own. */
function formatRow(cells: readonly string[]): string {
  const padded = cells.map((cell, column) => {
    const width = WIDTHS[column] ?? 0;
    if (cell.length <= width) return cell.padEnd(width);
    return column === 0 ? `${cell}\n${"".padEnd(width)}` : `${cell.slice(0, width - 1)}…`;
  });
  return `${padded.slice(0, 3).join(" ")} ${padded.slice(3).join("  ").trimEnd()}\n`;
}

function toRow({ persona, source, shadows }: DiscoveredPersona): string {
  const { read, write, execute, network } = capabilitiesOf(persona);
  return formatRow([
    printable(persona.name),
    shadows.length > 0 ? `${source}*` : source,
    printable(persona.model ?? "-"),
    SHORT[read],
    SHORT[write],
    SHORT[execute],
    SHORT[network],
  ]);
}

/** `persona list`: prints the persona that each name leads to. */
export function list({ root, json }: ListOptions): void {
  const { personas, ruleSets, diagnostics } = listPersonas({ root });
  if (json) {
    printJson({ personas: personas.map(toJson), diagnostics });
    return;
  }
  write(`${formatRow(HEADER)}${personas.map(toRow).join("")}`);
  print("");
  print("cond. = conditional: only some arguments, with approval, or through the shell");
  if (ruleSets.length > 0)
    print(`Rule sets for extends: ${ruleSets.map(({ persona }) => persona.name).join(", ")}`);
  for (const { persona, shadows } of personas) {
    const hidden = shadows.map(({ source, path }) =>
      source === "built-in" ? "the built-in" : path,
    );
    if (hidden.length > 0) print(`* ${persona.name} shadows ${hidden.join(", ")}`);
  }
  diagnostics.forEach(reportDiagnostic);
}
