import { sep } from "node:path";
import {
  type FoundLog,
  findLog,
  type LogRecord,
  listLogs,
  type RunSummary,
  readLog,
  summarizeRun,
} from "@personakit/runtime";
import { foldRuleSets } from "../fold-rule-sets.js";
import { drained, type Label, print, printJson } from "../terminal.js";

interface LogOptions {
  readonly root?: string;
  readonly list?: boolean;
  readonly all?: boolean;
  readonly json?: boolean;
}

const SECTIONS = [
  ["allow", "Ran", "green"],
  ["ask", "Asked, with no known answer", "yellow"],
  ["deny", "Refused", "red"],
] as const;
/** How much of a long run is shown without `--all`. */
const SHOWN = { calls: 100, characters: 300 };

/** `persona log`: shows one run, or lists them. */
export async function log(wanted: string | undefined, options: LogOptions): Promise<void> {
  if (options.list) {
    if (wanted !== undefined) throw new Error("--list takes no run.");
    return listRuns(options);
  }
  const found = findLog(wanted, options);
  if (!options.json) return showRun(found, options);
  for await (const record of readLog(found.path)) {
    printJson(record);
    await drained();
  }
}

function listRuns({ json }: LogOptions): void {
  const logs = listLogs();
  // With no log at all, this says so.
  if (logs.length === 0 && !json) findLog();
  for (const found of logs) {
    const { path, info } = found;
    const personas = info?.personas.map(({ name }) => name);
    if (json)
      printJson({ run: info?.run, started: info?.started, root: info?.root, personas, path });
    else print(headingOf(found));
  }
}

function headingOf({ path, info }: FoundLog): string {
  if (!info) return path;
  const personas = info.personas.map(({ name, host }) => `${name} (${host})`).join(", ");
  // Swedish dates are ISO 8601, here in local time.
  const started = new Date(info.started).toLocaleString("sv").slice(0, 16);
  return [info.run, started, personas, info.root].filter(Boolean).join("  ");
}

async function showRun(found: FoundLog, { all }: LogOptions): Promise<void> {
  const { path, info } = found;
  const { calls, unused } = await summarizeRun(readLog(path), info);
  print(headingOf(found));
  if (info?.dropped)
    print(`Its ${info.dropped} oldest records were dropped to save space. This is about the rest.`);
  const everyCall = Object.values(calls).flat();
  const namesPersona = new Set(everyCall.map(({ record }) => record.persona)).size > 1;
  if (everyCall.length === 0) print("No call was made.");
  for (const [verdict, title, style] of SECTIONS) {
    const rows = calls[verdict];
    if (rows.length === 0) continue;
    heading({ text: `${title} (${rows.reduce((sum, { count }) => sum + count, 0)})`, style });
    const shown = all ? rows : rows.slice(-SHOWN.calls);
    if (shown.length < rows.length)
      print(`  … ${rows.length - shown.length} earlier ones, which --all shows`);
    for (const { record, count } of shown) {
      const lead = namesPersona ? `${record.persona}: ` : "";
      const approved = verdict === "allow" && record.by === "person" ? "  approved" : "";
      print(
        `  ${lead}${callOf(record, info?.root, all)}${count > 1 ? `  ×${count}` : ""}${approved}`,
      );
      if (verdict !== "allow")
        print(`    by the ${record.by}${record.rule ? `: ${record.rule}` : ""}`);
    }
  }
  unused.forEach(showUnused);
}

function heading(label: Label): void {
  print("");
  print("", label);
}

function callOf({ tool, argument: given }: LogRecord, root?: string, whole = false): string {
  if (!given) return tool;
  // The heading names the project, and rules name its files from there. A command stays as it ran.
  const isInside = root && tool !== "Bash" && given.startsWith(root + sep);
  const argument = (isInside && given.slice(root.length + 1)) || given;
  const isCut = !whole && argument.length > SHOWN.characters;
  const text = isCut ? `${argument.slice(0, SHOWN.characters)}…` : argument;
  return `${tool}(${text.replaceAll("\n", "\\n")})`;
}

function showUnused({ persona, rules }: RunSummary["unused"][number]): void {
  if (rules.length === 0) return;
  heading({ text: `Rules of ${persona} that were never used (${rules.length})`, style: "bold" });
  const rows = foldRuleSets(
    rules,
    ({ effect, rule }) => (effect === "allow" ? rule : undefined),
    ({ text }) => ({ effect: "allow" as const, rule: text }),
  );
  for (const { effect, rule } of rows) print(`  ${String(effect).padEnd(5)} ${rule}`);
}
