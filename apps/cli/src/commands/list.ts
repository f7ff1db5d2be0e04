import { capabilitiesOf } from "@personakit/core";
import { groupBy } from "@personakit/core/internal";
import { type DiscoveredPersona, listPersonas } from "@personakit/discovery";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic } from "../report.js";
import { print, printable, printJson, terminal, wrap, write } from "../terminal.js";

interface ListOptions extends PersonaOptions {
  readonly json?: boolean;
}

const HEADER = ["NAME", "SOURCE", "MODEL", "READ", "WRITE", "EXECUTE", "NETWORK"];
/** With the spaces between them, 80 columns. */
const WIDTHS = [24, 9, 14, 5, 5, 7, 7];
/** The width of the first three columns together. */
const LEFT = 49;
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

/** Cuts text to a width. Characters past U+2E7F, such as Chinese ones and emoji, count as two columns. */
function shorten(text: string, width: number): string {
  let kept = "";
  let used = 0;
  for (const character of text) {
    used += character > "\u2e7f" ? 2 : 1;
    if (used > width) return `${kept}…`;
    if (used < width) kept += character;
  }
  return text;
}

function formatCapabilities(cells: readonly string[]): string {
  return cells.map((cell, column) => cell.padEnd(WIDTHS[column + 3] ?? 0)).join("  ");
}

/** A name is never cut, since it is there to be typed. A long one gets a line of its own. */
function formatRow(cells: readonly string[]): string {
  const left = cells.slice(0, 3).map((cell, column) => {
    const width = WIDTHS[column] ?? 0;
    if (cell.length <= width) return cell.padEnd(width);
    return column === 0 ? `${cell}\n${"".padEnd(width)}` : shorten(cell, width);
  });
  return `${left.join(" ")} ${formatCapabilities(cells.slice(3)).trimEnd()}\n`;
}

function capabilityCells({ persona }: DiscoveredPersona): string[] {
  const { read, write, execute, network } = capabilitiesOf(persona);
  return [SHORT[read], SHORT[write], SHORT[execute], SHORT[network]];
}

/** A row, and under it as much of the description as fits on one line. */
function ownRows(found: DiscoveredPersona, width: number): string {
  const { persona, source, shadows } = found;
  const row = formatRow([
    printable(persona.name),
    shadows.length > 0 ? `${source}*` : source,
    printable(persona.model ?? "-"),
    ...capabilityCells(found),
  ]);
  const description = printable(persona.description?.replace(/\s+/g, " ") ?? "");
  return description ? `${row}  ${shorten(description, width - 2)}\n` : row;
}

/** Built-ins that can do the same share a row. */
function builtInRows(builtIns: readonly DiscoveredPersona[]): string[] {
  const groups = groupBy(builtIns, (found) => [formatCapabilities(capabilityCells(found))]);
  const row = (names: string, rest = "") => `${`${names.padEnd(LEFT)} ${rest}`.trimEnd()}\n`;
  return [
    row("BUILT-IN", formatCapabilities(HEADER.slice(3))),
    ...[...groups].flatMap(([capabilities, group]) => {
      const names = group.map(({ persona }) => persona.name).join(", ");
      const [first = "", ...rest] = wrap(names, LEFT - 2, "keep");
      return [row(first, capabilities), ...rest.map((line) => row(`  ${line}`))];
    }),
  ];
}

/** `persona list`: prints the persona that each name leads to, the user's own first. */
export function list({ root, json }: ListOptions): void {
  const { personas, ruleSets, diagnostics } = listPersonas({ root });
  if (json) {
    printJson({ personas: personas.map(toJson), diagnostics });
    return;
  }
  const from = (origin: string) => personas.filter(({ source }) => source === origin);
  const width = terminal()?.columns || 80;
  const own = [...from("project"), ...from("user")].map((found) => ownRows(found, width));
  if (own.length > 0) write(`${formatRow(HEADER)}${own.join("")}\n`);
  else print('You have no personas of your own yet. Start one with "persona new NAME".');
  write(builtInRows(from("built-in")).join(""));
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
