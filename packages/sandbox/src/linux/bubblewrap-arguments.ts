import { isWithin } from "@personakit/core/internal";
import { foldersAbove } from "../files/file-plan.js";
import type { Command } from "../isolation.js";
import type { Mount } from "../mount.js";

const FLAGS = { "read-only": "--ro-bind-try", writable: "--bind-try" };

/**
 * Bubblewrap's arguments for one command. Of two mounts on one path, the later is seen.
 * The folders above each of the `fixed` paths cannot be renamed, which would free the path.
 */
export function bubblewrapArguments(
  command: Command,
  mounts: readonly Mount[],
  fixed: readonly string[],
): string[] {
  const sorted = [...new Map(mounts.map((mount) => [mount.path, mount])).values()].sort(
    (a, b) => a.path.length - b.path.length,
  );
  const variables = Object.entries(command.env).flatMap(([name, value]) =>
    value === undefined ? [] : ["--setenv", name, value],
  );
  const pinned = pinsOf(sorted, fixed);
  return [
    ...["--unshare-user", "--uid", String(process.getuid?.()), "--gid", String(process.getgid?.())],
    // In a user namespace of its own, a program could undo the mounts.
    ...["--disable-userns", "--cap-drop", "ALL"],
    ...(command.hasTerminal ? ["--new-session"] : []),
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    // The real root needs no capability to change the kernel's settings.
    ...(process.getuid?.() === 0
      ? ["/proc/sys", "/proc/sysrq-trigger", "/proc/irq", "/proc/bus"]
      : []
    ).flatMap((path) => ["--ro-bind-try", path, path]),
    ...sorted.flatMap((mount) => {
      const { path, kind, source = path } = mount;
      if (kind === "empty") return ["--tmpfs", path];
      const bind = [FLAGS[kind], source, path];
      const pins = pinned.get(mount);
      // A folder that is a mount point anywhere cannot be renamed. Mounting it under a second copy
      // does that without the boundary at which `rename` and `link` would fail.
      return pins ? [...bind, ...pins.flatMap((folder) => ["--tmpfs", folder]), ...bind] : bind;
    }),
    ...["--chdir", command.cwd, "--clearenv", ...variables],
  ];
}

/** For each writable mount, the folders in it that hold a fixed path, deepest first. */
function pinsOf(sorted: readonly Mount[], fixed: readonly string[]): Map<Mount, string[]> {
  const byPath = new Map(sorted.map((mount) => [mount.path, mount]));
  const pinned = new Map<Mount, Set<string>>();
  for (const path of fixed) {
    const above = foldersAbove(path);
    const at = above.findIndex((folder) => byPath.has(folder));
    const mount = byPath.get(above[at] ?? "");
    if (mount?.kind !== "writable" || at === 0) continue;
    const folders = pinned.get(mount) ?? new Set();
    for (const folder of above.slice(0, at)) folders.add(folder);
    pinned.set(mount, folders);
  }
  return new Map(
    [...pinned].map(([mount, folders]) => [
      mount,
      [...folders].sort((a, b) => b.length - a.length),
    ]),
  );
}

/** Whether a command with these mounts can write a path where it really is. */
export function canWrite(mounts: readonly Mount[], path: string): boolean {
  const over = mounts.filter((mount) => mount.path !== path && isWithin(mount.path, path));
  const nearest = over.reduce<Mount | undefined>(
    (best, mount) => (best && best.path.length > mount.path.length ? best : mount),
    undefined,
  );
  return nearest?.kind === "writable" && nearest.source === undefined;
}
