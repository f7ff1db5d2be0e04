import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import { statOf } from "../files/paths.js";
import { TEMP } from "../files/temp-view.js";
import type { IsolationContext } from "../isolation.js";
import type { Mount } from "../mount.js";
import { UsersSockets } from "./users-sockets.js";

/** Of `/run`, what programs need in order to start and to look names up. */
const NEEDED_IN_RUN = [
  "/etc/resolv.conf",
  "/run/current-system",
  "/run/wrappers",
  "/run/opengl-driver",
];

/** What every command sees of the machine: all of it read-only, less its sockets and other runs' folders. */
export interface SystemMounts {
  readonly mounts: readonly Mount[];
  readonly sockets: UsersSockets;
}

/** Works those out, once for a run. */
export function systemMounts({ files, temp, folder, env, shared }: IsolationContext): SystemMounts {
  const readOnly = (path: string): Mount => ({ path, kind: "read-only" });
  const needed = [files.root, files.home, process.execPath];
  // A folder that holds sockets and other runs' folders, unless the run itself lies there.
  const emptied = ["/run", "/var/tmp", dirname(folder.path), env.XDG_RUNTIME_DIR ?? "/run"]
    .map(realPath)
    .filter(
      (path) => path !== TEMP && existsSync(path) && !needed.some((each) => isWithin(path, each)),
    )
    .filter((path) => temp.outside(path) === path);
  const opened = files.rules
    .readablePlaces()
    .filter(({ exact }) => exact)
    .map(({ path }) => realPath(path));
  const isCovered = (path: string) => emptied.some((above) => isWithin(above, path));
  const restored = [
    ...NEEDED_IN_RUN.map((path) => (path.startsWith("/run") ? path : realPath(path))),
    ...opened,
  ];
  const mounts: Mount[] = [
    { path: TEMP, kind: "writable", source: temp.folder },
    ...[...temp.kept]
      .filter((path) => path !== folder.path && !statOf(path)?.isSymbolicLink())
      .map(readOnly),
    ...[...new Set([...emptied, folder.path])].map((path): Mount => ({ path, kind: "empty" })),
    ...restored.filter((path) => isCovered(path) && existsSync(path)).map(readOnly),
    ...shared,
  ];
  const sockets = new UsersSockets(
    (path) =>
      !isCovered(path) &&
      temp.outside(path) === path &&
      !opened.some((each) => isWithin(each, path)),
  );
  return { mounts, sockets };
}
