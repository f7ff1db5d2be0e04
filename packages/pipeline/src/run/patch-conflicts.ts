import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { groupBy } from "@personakit/core/internal";
import { firstOfEach } from "../flow/records.js";
import { toText } from "../workspace/git.js";
import type { PatchConflict, SavedPatch } from "./types.js";

/** `git apply` needs this many lines on each side of a change to be as they were. */
const CONTEXT = 3;
const WHOLE = { from: 0, to: Number.POSITIVE_INFINITY };
const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** The lines of a file, before `to`, that one hunk replaces. An insertion replaces none. */
interface Change {
  readonly step: string;
  readonly file: string;
  from: number;
  to: number;
}

/** The places that several patches change. It reads each patch once, and compares no pairs. */
export function findConflicts(patches: readonly SavedPatch[]): PatchConflict[] {
  if (patches.length < 2) return [];
  const changes = patches.flatMap(changesIn);
  const files = new Set(changes.map(({ file }) => file));
  // One patch may put a file where another needs a folder.
  const folders = changes.flatMap(({ step, file }) =>
    foldersOf(file)
      .filter((folder) => files.has(folder))
      .map((folder) => ({ step, file: folder, ...WHOLE })),
  );
  const places = new Map(patches.map(({ step }, index) => [step, index]));
  const inOrder = (a: string, b: string) => Number(places.get(a)) - Number(places.get(b));
  const conflicts = [...groupBy([...changes, ...folders], ({ file }) => [file])].flatMap(
    ([file, inFile]) =>
      stepsThatMeet(inFile).map((steps) => ({ file, steps: [...steps].sort(inOrder) })),
  );
  return firstOfEach(conflicts, (each) => JSON.stringify(each));
}

function stepsThatMeet(changes: readonly Change[]): Set<string>[] {
  const groups: Set<string>[] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const { step, from, to } of changes.toSorted((a, b) => a.from - b.from)) {
    if (from - end >= CONTEXT) groups.push(new Set());
    groups.at(-1)?.add(step);
    end = Math.max(end, to);
  }
  return groups.filter(({ size }) => size > 1);
}

function changesIn({ step, path }: SavedPatch): Change[] {
  if (!path) return [];
  const changes: Change[] = [];
  let file = "";
  let number = 0;
  let hunk: Change | "begun" | undefined;
  for (const line of linesOf(path)) {
    if (line.startsWith("diff --git ")) {
      file = fileOf(line.slice("diff --git ".length));
      hunk = undefined;
    } else if (line.startsWith("@@ -")) {
      number = Number.parseInt(line.slice("@@ -".length), 10);
      hunk = "begun";
    } else if (!hunk) {
      if (/^(?:new file|deleted file|GIT binary)/.test(line))
        changes.push({ step, file, ...WHOLE });
    } else if (line[0] === "-" || line[0] === "+") {
      if (hunk === "begun") {
        hunk = { step, file, from: number, to: number };
        changes.push(hunk);
      }
      if (line[0] === "-") number++;
      hunk.to = number;
    } else if (line[0] !== "\\") number++;
  }
  return changes;
}

/** The start of each line. A patch can be longer than a string, and one that is gone has none. */
function* linesOf(path: string): Generator<string> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch {
    return;
  }
  for (let at = 0, end = bytes.indexOf(10); end >= 0; at = end + 1, end = bytes.indexOf(10, at))
    yield bytes.toString("latin1", at, Math.min(end, at + 40_000));
}

/** Reads `a/NAME b/NAME`. A saved patch has no renames, so both halves are alike. */
function fileOf(pair: string): string {
  const half = pair.slice(0, (pair.length - 1) / 2);
  if (!half.startsWith('"')) return toText(half.slice(2));
  const bytes = half
    .slice(3, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return toText(bytes);
}

function foldersOf(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === file || folder === "." ? [] : [folder, ...foldersOf(folder)];
}
