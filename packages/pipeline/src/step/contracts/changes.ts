import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { findRepository } from "@personakit/core/internal";
import { ARTIFACTS_FOLDER, OUTPUT_FOLDER } from "../../model/pipeline.js";
import { toText } from "../../workspace/git.js";
import type { Attempt } from "../types.js";

/** One line of a diff, with the file that it is about. */
export interface DiffLine {
  /** Relative to the workspace. */
  readonly path: string;
  readonly line: string;
  /** 1 for an added line of the file, -1 for a removed one, and 0 for any other. */
  readonly change: number;
}

const HEADER = "diff --git ";
const ESCAPES: Readonly<Record<string, string>> = { t: "\t", n: "\n", r: "\r" };

/** The changes since the workspace began, committed or not. Throws if git fails. */
export async function* changesOf(attempt: Attempt): AsyncGenerator<DiffLine> {
  const { run, workspace, signal, log } = attempt;
  const patch = `${log}.diff`;
  if (!(await workspace.savePatch(patch, { exclude: [OUTPUT_FOLDER, ARTIFACTS_FOLDER] }))) return;
  const { root } = run.ready.pipeline;
  const top = findRepository(root) ?? root;
  let path = "";
  let part: "header" | "text" | "binary" = "header";
  try {
    for await (const line of createInterface(createReadStream(patch))) {
      signal.throwIfAborted();
      if (line.startsWith(HEADER)) {
        path = relative(root, join(top, pathIn(line)));
        part = "header";
      }
      if (part === "binary") continue;
      const change = part === "text" ? Number(line[0] === "+") - Number(line[0] === "-") : 0;
      yield { path, line, change };
      if (line.startsWith("@@")) part = "text";
      else if (line === "GIT binary patch") part = "binary";
    }
  } finally {
    await rm(patch, { force: true });
  }
}

/** The patch has no renames, so a header is one name twice, perhaps in C's quotes. */
function pathIn(header: string): string {
  const names = header.slice(HEADER.length);
  const name = names.slice(0, Math.floor(names.length / 2));
  if (!name.startsWith('"')) return name.slice("a/".length);
  return name
    .slice('"a/'.length, -1)
    .replace(/((?:\\\d{3})+)|\\(.)/g, (_, octal?: string, letter = "") =>
      octal
        ? toText(octal.replace(/\\(\d{3})/g, (__, code) => String.fromCharCode(parseInt(code, 8))))
        : (ESCAPES[letter] ?? letter),
    );
}
