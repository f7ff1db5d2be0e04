import { relative } from "node:path";
import { formatDiagnostic } from "@personakit/core";
import { resolveRoot } from "@personakit/core/internal";
import { type BaseDiff, diffBase, type PersonaChange } from "@personakit/runtime";
import { EXIT } from "../exit-codes.js";
import { reportDiagnostic } from "../report.js";
import { foldChanges, showDiff } from "../show-diff.js";
import { print, printable, printJson, write } from "../terminal.js";
import type { DiffOptions } from "./diff.js";

/** GitHub takes a comment of 65,536 characters. */
const LONGEST_COMMENT = 60_000;

/** `persona diff --base`: how every persona of the project differs from a commit. */
export function diffWithBase(base: string, options: DiffOptions): void {
  const result = diffBase(base, options);
  if (options.json) printJson(result);
  else if (options.markdown) write(asMarkdown(result, base, resolveRoot(options)));
  else showAll(result, base);
  result.diagnostics.forEach(reportDiagnostic);
  if (result.diagnostics.length > 0) process.exitCode = EXIT.badInput;
  else if (options.failOnWiden && result.widens) process.exitCode = EXIT.refused;
}

function summaryOf({ personas, diagnostics }: BaseDiff, base: string): string {
  const wider = personas.filter(({ widens }) => widens).length;
  const broken = diagnostics.length > 0 ? " Some personas do not load, and were not compared." : "";
  if (wider > 0)
    return `${wider} ${wider === 1 ? "persona gains" : "personas gain"} access against ${base}.${broken}`;
  return `No persona ${personas.length > 0 ? "gains access" : "has other access"} against ${base}.${broken}`;
}

function showAll(result: BaseDiff, base: string): void {
  for (const { name, status, path, widens, changes } of result.personas) {
    const title = `${name} (${status}, ${path})`;
    if (changes.length > 0) showDiff({ from: name, to: name, widens, changes }, "stdout", title);
    else print(title);
    write("\n");
  }
  print(summaryOf(result, base));
}

/** Text as a code span, in which no markup, link or mention works. */
function code(text: string): string {
  const plain = printable(text).replace(/\s/g, " ");
  const longest = (plain.match(/`+/g) ?? []).reduce(
    (most, { length }) => Math.max(most, length),
    0,
  );
  const fence = "`".repeat(longest + 1);
  return longest > 0 ? `${fence} ${plain} ${fence}` : `${fence}${plain}${fence}`;
}

function sectionOf({ name, status, path, widens, changes }: PersonaChange): string[] {
  const rows = foldChanges(changes).map(
    (row) => `- ${row.widens ? "**Wider:** " : ""}${row.area}, ${row.change} ${code(row.subject)}`,
  );
  return [
    "",
    `#### ${code(name)} ${widens ? "gains access" : status}`,
    "",
    `${status === "added" ? "New in" : "In"} ${code(path)}`,
    "",
    ...rows,
  ];
}

function asMarkdown(result: BaseDiff, base: string, root: string): string {
  // Whoever reads the comment knows the repository, and not the runner's folders.
  const errors = result.diagnostics.map((each) =>
    formatDiagnostic({ ...each, file: each.file && relative(root, each.file) }),
  );
  const lines = [
    `### ${summaryOf(result, code(base))}`,
    ...errors.flatMap((each) => ["", code(each)]),
    ...result.personas.flatMap(sectionOf),
  ];
  const text = `${lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trimEnd()}\n`;
  if (text.length <= LONGEST_COMMENT) return text;
  const kept = text.slice(0, text.lastIndexOf("\n", LONGEST_COMMENT));
  return `${kept}\n\nThe rest is left out. \`persona diff --base\` shows it all.\n`;
}
