import { accessSync, constants, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies beneath it. Links are not followed. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Whether `path` leads to a file that this process may run. */
export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
