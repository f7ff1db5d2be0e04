import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Workspace } from "../workspace/index.js";
import { entryAt } from "../workspace/paths.js";

const LARGEST_TEXT_MB = 64;

/** Where a regular file of the workspace really is. Throws if there is none. */
export function workFile(workspace: Workspace, path: string): string {
  const file = workspace.locate(path);
  const entry = entryAt(file);
  if (entry?.isFile()) return file;
  throw new Error(`${path} ${entry ? "is not a regular file" : "does not exist"}.`);
}

/** All of a file that is to be parsed. Past the limit it throws, with `name` and the `cure`. */
export async function readWhole(
  file: string,
  name: string,
  cure = "Split it, or make it smaller.",
): Promise<string> {
  if ((await stat(file)).size > LARGEST_TEXT_MB * 1024 * 1024)
    throw new Error(`${name} is over ${LARGEST_TEXT_MB} MB. ${cure}`);
  return new TextDecoder().decode(await readFile(file));
}

/** The text of a file's first `bytes`, and whether there is more. */
export async function readStart(
  file: string,
  bytes: number,
): Promise<{ text: string; isCut: boolean }> {
  const start = await buffer(createReadStream(file, { end: bytes }));
  // As a stream, a character that is cut in two is left out.
  const text = new TextDecoder().decode(start.subarray(0, bytes), { stream: true });
  return { text, isCut: start.length > bytes };
}

/** Whether a file holds more than white space. It reads no further than it must. */
export async function hasContent(file: string, signal: AbortSignal): Promise<boolean> {
  for await (const chunk of createReadStream(file, { encoding: "utf8", signal }))
    if (/\S/.test(chunk)) return true;
  return false;
}
