import { join } from "node:path";
import { groupBy } from "@personakit/core/internal";
import type { RunResult, SavedPatch, StepResult } from "@personakit/pipeline";
import { quote } from "../quote.js";
import { type Label, print } from "../terminal.js";

/** Past this many steps, those that repeat share a line. */
const MOST_STEPS = 30;
const MOST_NOTES = 10;
const NOTE_WIDTH = 240;

const STYLES: Partial<Record<StepResult["status"], Label["style"]>> = {
  completed: "green",
  failed: "red",
};

/** Prints what became of a run, at a length that does not grow with its items. */
export function showSummary(
  result: RunResult,
  resume?: { readonly name: string; readonly root?: string | undefined },
): void {
  const { status, dir, steps, conflicts } = result;
  let isCut = steps.length > MOST_STEPS;
  function list<Item>(items: readonly Item[], show: (item: Item) => void, most = MOST_NOTES) {
    items.slice(0, most).forEach(show);
    if (items.length <= most) return;
    print(`  and ${items.length - most} more`);
    isCut = true;
  }
  /** Steps that say the same share a line. */
  function section(title: string, among: readonly StepResult[], textsOf: TextsOf) {
    const notes = among.flatMap((step) => (textsOf(step) ?? []).map((text) => ({ ...step, text })));
    if (notes.length > 0) print("", { text: `${title}:`, style: "bold" });
    list([...groupBy(notes, ({ text }) => [text])], ([text, same]) =>
      print(`  ${some(same.map(({ id }) => id))}: ${text}`),
    );
  }

  const nameOf = ({ id }: StepResult) => (isCut ? id.replace(/(?<=[[#])\d+/g, "*") : id);
  const shown = new Set<string>();
  list(
    [...groupBy(steps, (step) => [nameOf(step)])],
    ([name, same]) => showSteps(name, same, shown),
    MOST_STEPS,
  );

  const failed = causes(steps, "failed");
  const rejected = causes(steps, "rejected");
  const errorOf: TextsOf = ({ error }) => [short(error ?? "No reason was given.")];
  section("Outcomes", steps, (step) => step.outcomes?.map((it) => `${it.label}: ${it.value}`));
  section("Refused", steps, (step) => step.refusals?.map(short));
  section("Broken contracts", steps, (step) => step.brokenContracts?.map(short));
  section("Rejected", rejected, errorOf);
  section("Failed", failed, errorOf);

  const patches = result.patches.flatMap((each) => (each.path ? { ...each, path: each.path } : []));
  if (patches.length > 0) {
    const whose = some(patches.map(({ step }) => step));
    print(`To apply the changes of ${whose}, run this at the top of the repository:`);
  }
  list(patches, ({ path, repository }) => print(`  git apply ${quote(path)}${noteOf(repository)}`));
  if (conflicts.length > 0)
    print("", { text: "These patches conflict, so they will not all apply:", style: "yellow" });
  list(conflicts, ({ file, steps: ids }) => print(`  ${file}: ${some(ids)}`));
  const fetches = result.patches.flatMap((work) => fetchLine(dir, work) ?? []);
  if (fetches.length > 0) print("To have the commits as new branches, run this in the repository:");
  list(fetches, (line) => print(`  ${line}`));

  if (isCut) print(`The whole result is in ${join(dir, "result.json")}`);
  print(`${ending(result, failed, rejected)} Its files are in ${dir}`);
  if (resume && (status === "failed" || status === "stopped")) {
    const root = resume.root === undefined ? [] : ["--root", resume.root];
    const words = [resume.name, ...root, "--resume", dir].map(quote);
    print(`To continue: persona pipeline run ${words.join(" ")}`);
  }
}

type TextsOf = (step: StepResult) => readonly string[] | undefined;

/** Fetches into new branches, since the user may be on one of the same name. */
function fetchLine(dir: string, { step, commits, repository }: SavedPatch): string | undefined {
  if (!commits) return undefined;
  const prefix = `run-${dir.slice(-4)}-${step}`.match(/\w+/g)?.join("-");
  const specs = commits.branches.map((name) =>
    name === "HEAD" ? `HEAD:${prefix}/detached` : `refs/heads/${name}:${prefix}/${name}`,
  );
  return `git fetch ${[commits.bundle, ...specs].map(quote).join(" ")}${noteOf(repository)}`;
}

/** Quoted, since a shell may not take `#` for a comment. */
const noteOf = (repository?: string): string => (repository ? `  # in ${quote(repository)}` : "");

/** An artifact that a step hands on is shown once. */
function showSteps(name: string, same: readonly StepResult[], shown: Set<string>): void {
  const byStatus = groupBy(same, ({ status }) => [status]);
  const [step] = same as [StepResult];
  const status = byStatus.size === 1 ? step.status : undefined;
  const label = {
    text: (status ?? "mixed").padEnd(11),
    style: (status && STYLES[status]) ?? "yellow",
  };
  if (same.length > 1) {
    const counts = [...byStatus].map(([each, { length }]) => `${length} ${each}`);
    print(`${name}: ${counts.join(", ")}`, label);
    return;
  }
  print(`${step.id}${step.rework ? `, and handed to ${step.rework}` : ""}`, label);
  for (const path of step.artifacts) if (!shown.has(path)) print(`  ${path}`);
  for (const path of step.artifacts) shown.add(path);
}

/** The steps that ended so by themselves, and not through one within them. Reworked ones do not count. */
function causes(steps: readonly StepResult[], status: StepResult["status"]): StepResult[] {
  const all = steps.filter((step) => step.status === status && !step.rework);
  const around = new Set(
    all.flatMap(({ id }) => Array.from(id.matchAll(/[/[]/g), ({ index }) => id.slice(0, index))),
  );
  return all.filter(({ id }) => !around.has(id));
}

function ending(
  { status, steps, conflicts }: RunResult,
  failed: readonly StepResult[],
  rejected: readonly StepResult[],
): string {
  const counted = (number: number, noun: string) =>
    number === 0 ? [] : [`${number} ${noun}${number === 1 ? "" : "s"}`];
  const inItems = (among: readonly StepResult[], noun: string) => {
    const items = new Set(among.flatMap(({ id }) => /^.*\]/.exec(id) ?? []));
    const where = counted(items.size, "item").map((text) => ` in ${text}`);
    return counted(among.length, noun).map((text) => text + where.join(""));
  };
  const flaws = [
    ...(status === "failed" ? [] : inItems(failed, "failed step")),
    ...(status === "rejected" ? [] : inItems(rejected, "rejection")),
    ...counted(steps.flatMap((step) => step.brokenContracts ?? []).length, "broken contract"),
    ...counted(steps.flatMap((step) => step.refusals ?? []).length, "refusal"),
    ...counted(conflicts.length, "patch conflict"),
  ];
  const but = flaws.length > 0 ? `, with ${new Intl.ListFormat("en-GB").format(flaws)}` : "";
  if (status !== "rejected") return `The run ${status}${but}.`;
  return `The run ended as rejected${but}: ${some(rejected.map(({ id }) => id))} found that the work is not to be done.`;
}

function some(names: readonly string[]): string {
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  return names.slice(0, 3).join(", ") + more;
}

function short(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > NOTE_WIDTH ? `${line.slice(0, NOTE_WIDTH - 1)}…` : line;
}
