import { dirname } from "node:path";
import { isWithin } from "./local-paths.js";

/** The folders from the project root down to the working directory. */
export function projectFolders({
  cwd,
  policy: { root },
}: {
  cwd: string;
  policy: { root: string };
}): string[] {
  const folders = [cwd];
  for (let at = cwd; at !== root && isWithin(root, at); at = dirname(at))
    folders.unshift(dirname(at));
  return folders;
}
