import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import type { Borrowed } from "@personakit/core";
import type { ProgramFiles } from "@personakit/core/internal";
import type { Holder } from "./holder.js";
import { canOverlay } from "./overlay.js";

/** Without `volatile`, the end of each overlay would wait for the whole disk to be written out. */
const MOUNT = `for folder; do
  cd "$folder" && mount -n -t overlay -o userxattr,volatile,lowerdir=lower,upperdir=upper,workdir=work overlay target || exit
done`;

/**
 * Lays each borrowed folder over its place, for all of the holder's commands. Where that cannot be
 * done, it has them copied.
 */
export async function mountBorrowed(
  holder: Holder,
  borrowed: Borrowed | undefined,
  rules: ProgramFiles,
): Promise<void> {
  if (!borrowed?.folders.length) return;
  for (const { path, original } of borrowed.folders) {
    // What a rule covers is looked for from outside, where the mounts do not show.
    if (rules.reachesInside(path))
      return borrowed.copy(`a rule of the persona's reaches into ${basename(path)}`);
    if (!canOverlay(original))
      return borrowed.copy(`${original} does not belong to your user and primary group`);
  }
  const folders = borrowed.folders.map(({ path, original, changes }) => {
    const folder = mkdtempSync(`${changes}-`);
    mkdirSync(join(folder, "work"));
    // The mount's options could not spell every path.
    for (const [name, target] of Object.entries({ lower: original, upper: changes, target: path }))
      symlinkSync(target, join(folder, name));
    return folder;
  });
  const [program = "", ...args] = [...holder.enter("-m"), "/bin/sh", "-c", MOUNT, "-", ...folders];
  const failed = await new Promise((done) => execFile(program, args, { cwd: "/", env: {} }, done));
  if (failed)
    await borrowed.copy(
      "an overlay needs Linux 5.11, and a TMPDIR that is not itself on an overlay, as a container's is",
    );
}
