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
