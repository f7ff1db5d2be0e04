import { execFile } from "node:child_process";
import { lstatSync, rmdirSync, type Stats } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { promisify } from "node:util";
import { PersonaError } from "@personakit/core";
import { findProgram, isWithin, realPath } from "@personakit/core/internal";

/** What is at a path, without following a last link. */
export function entryAt(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, "ENOTDIR", "ELOOP")) return undefined;
    throw error;
  }
}

/** Where `path` really leads, which must be inside `folder`, itself a real path. */
export function confine(folder: string, path: string, place = "workspace"): string {
  const real = realPath(resolve(folder, path));
  if (isWithin(folder, real)) return real;
  throw PersonaError.of(
    "workspace-escape",
    `${JSON.stringify(path)} leads out of the ${place}. Use a path inside it, and no link that leaves it.`,
  );
}

/** Like {@link confine}, for a path that is about to be replaced: a last link is not followed. */
export function confineEntry(folder: string, path: string): string {
  const whole = resolve(folder, path);
  return join(confine(folder, relative(folder, dirname(whole))), basename(whole));
}

/** Removes a folder, even if a step left parts of it read-only, as Go's module cache does. */
export async function removeFolder(folder: string, root: string): Promise<void> {
  if (!entryAt(folder)) return;
  try {
    // An empty folder needs no process.
    return rmdirSync(folder);
  } catch {
    // `rm` takes whatever else it is.
  }
  const run = (name: string, args: string[]) =>
    promisify(execFile)(findProgram(name, { root, env: process.env }) ?? `/bin/${name}`, args);
  // On a large checkout, fs.rm takes up to half as long again.
  const remove = () => run("rm", ["-rf", "--", folder]);
  await remove().catch(async () => {
    await run("chmod", ["-R", "--", "u+rwX", folder]);
    await remove();
  });
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}
