import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { SetupItem } from "@personakit/core";
import { type CommandFacts, inspectCommand } from "@personakit/core/internal";
import { PROJECT_VARIABLE } from "./variables.js";

/** What a command of the project's depends on, when it starts in `folder`. */
export function inspect(line: string, root: string, folder: string): CommandFacts {
  return inspectCommand(line, { root, folder, variable: PROJECT_VARIABLE });
}

/** The files of an item that runs this line, as they are now. */
export function filesOf(
  line: string,
  root: string,
  folder: string,
): Pick<SetupItem, "scripts" | "outputs"> {
  const { scripts, outputs } = inspect(line, root, folder);
  const digests = scripts.map((name) => [name, digestOfFile(join(root, name))]);
  return { scripts: Object.fromEntries(digests), outputs };
}

/** A script of this item that is not what the user trusted. */
export function changedScript({ scripts }: SetupItem, root: string): string | undefined {
  return Object.keys(scripts).find((name) => digestOfFile(join(root, name)) !== scripts[name]);
}

function digestOfFile(path: string): string {
  try {
    // A link may lead to a pipe or a device, which has no end.
    if (statSync(path).isFile())
      return createHash("sha256").update(readFileSync(path)).digest("hex");
  } catch {}
  return "absent";
}
