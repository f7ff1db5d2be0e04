import { styleText } from "node:util";
import type { AccessChange, AccessDiff } from "@personakit/core";
import { allowIn, foldRuleSets } from "./fold-rule-sets.js";
import { printable, wrap, write } from "./terminal.js";

const WIDTH = 80;
const INDENT = 18;
const SIGNS = { gained: "+", lost: "-", changed: "~" };

/** Shows a diff at 80 columns, with a `!` before all that widens access. */
export function showDiff(
  diff: AccessDiff,
  stream: "stdout" | "stderr" = "stdout",
  title = `${diff.from ?? "no persona"} → ${diff.to ?? "no persona"}`,
): void {
  const paint = (style: "bold" | "yellow", text: string) =>
    styleText(style, text, { stream: process[stream] });
  const lines = wrap(printable(title), WIDTH).map((line) => paint("bold", line));
  let area: string | undefined;
  for (const change of foldChanges(diff.changes)) {
    const lead = `${change.widens ? "!" : " "} ${(change.area === area ? "" : change.area).padEnd(14)}${SIGNS[change.change]} `;
    area = change.area;
    wrap(printable(change.subject).replaceAll("\t", " "), WIDTH - INDENT).forEach((text, at) => {
      const line = (at === 0 ? lead : " ".repeat(INDENT)) + text;
      lines.push(change.widens ? paint("yellow", line) : line);
    });
  }
  const same = diff.changes.length === 0 ? "Access is the same." : "Nothing widens access.";
  lines.push(diff.widens ? "Lines marked ! widen access, or cannot be shown not to." : same);
  const text = `${lines.join("\n")}\n`;
  if (stream === "stdout") write(text);
  else process.stderr.write(text);
}

/** The changes as rows to read: a built-in rule set, or a run of names, is one. */
export function foldChanges(changes: readonly AccessChange[]): AccessChange[] {
  return joinNames(foldAllows(changes));
}

function foldAllows(changes: readonly AccessChange[]): readonly AccessChange[] {
  return foldRuleSets(
    changes,
    ({ area, subject }) => (area === "rules" ? allowIn(subject) : undefined),
    ({ text, rows }) => ({
      ...rows[0],
      subject: `allow ${text}`,
      widens: rows.some(({ widens }) => widens),
    }),
    ({ change }) => change,
  );
}

/** Names share a line. Rules and sandbox keys, which hold commas and spaces, get one each. */
function joinNames(changes: readonly AccessChange[]): AccessChange[] {
  const rows: AccessChange[] = [];
  for (const change of changes) {
    const last = rows.at(-1);
    const alike =
      last?.area === change.area && last.change === change.change && last.widens === change.widens;
    if (alike && change.area !== "rules" && change.area !== "sandbox")
      rows[rows.length - 1] = { ...last, subject: `${last.subject}, ${change.subject}` };
    else rows.push(change);
  }
  return rows;
}
