import type { SetupReview } from "@personakit/runtime";
import { printable } from "./terminal.js";

/** The lines that show a project's hooks, variables and servers, whole, under their files. */
export function setupLines(setup: readonly SetupReview[]): string[] {
  return setup.flatMap(({ kind, name, text, file, status, scripts, changedScripts }, at) =>
    [
      ...(file === setup[at - 1]?.file ? [] : [file]),
      `  ${status.padEnd(9)}${kind} ${kind === "env" ? text : `${name}: ${text}`}`,
      ...scripts.map(
        (path) =>
          `${" ".repeat(11)}runs ${path}${changedScripts.includes(path) ? " (changed)" : ""}`,
      ),
    ].map(printable),
  );
}
