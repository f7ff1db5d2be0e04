import { fileURLToPath } from "node:url";
import type { Project } from "./project.js";

const DECORATED = /^[\s"'~]|^file:|[\s"']$/i;

/**
 * The paths that a tool may take an argument to mean. Tools expand `~` and `file:`, and some trim
 * spaces and quotes, so `.env"` must be held to the rules for `.env` too. The first is the plainest.
 */
export function readingsOf(argument: string, project: Project): string[] {
  if (!DECORATED.test(argument)) return [argument];
  const trimmed = argument.trim();
  const readings = [
    argument,
    trimmed,
    trimmed.replace(/^["']|["']$/g, ""),
    argument.trimEnd().replace(/["']$/, ""),
  ];
  return [...new Set(readings)].map((path) => {
    if (path === "~" || path.startsWith("~/")) return project.home + path.slice(1);
    return /^file:\//i.test(path) ? fileURLToPath(path) : path;
  });
}

/**
 * An absolute path with each missing name replaced by the entry that is its Unicode equivalent.
 * The filesystem server opens that entry, which may be a link.
 */
export function respell(absolute: string, { fs }: Project): string {
  if (fs.stat(absolute)) return absolute;
  let path = "";
  for (const name of absolute.split("/").slice(1)) {
    const entries = fs.stat(`${path}/${name}`) ? [] : fs.list(path || "/");
    const composed = name.normalize();
    path += `/${entries.find((entry) => entry.name.normalize() === composed)?.name ?? name}`;
  }
  return path;
}
