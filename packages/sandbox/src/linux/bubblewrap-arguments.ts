import { foldersAbove } from "../files/paths.js";
import type { Command } from "../isolation.js";
import type { Mount } from "../mount.js";

const FLAGS = { "read-only": "--ro-bind-try", writable: "--bind-try" };
/** Where the second copy of a folder lies, under an empty one. */
const PINS = "/dev/.pins";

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
    ...sorted.flatMap(({ path, kind, source = path }) =>
      kind === "empty" ? ["--tmpfs", path] : [FLAGS[kind], source, path],
    ),
    // A folder that is a mount point anywhere cannot be renamed. Mounting on it in a second copy does
    // that without the boundary at which `rename` and `link` would fail. These come last, since
    // bubblewrap reads the whole list of mounts for each bind.
    ...[...pinned].flatMap(([{ path, source = path }, folders]) => [
      ...["--bind-try", source, PINS],
      ...folders.flatMap((folder) => ["--tmpfs", PINS + folder.slice(path.length)]),
      ...["--tmpfs", PINS],
    ]),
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
