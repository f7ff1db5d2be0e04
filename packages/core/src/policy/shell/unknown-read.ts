import type { LineEffects } from "../../shell/analysis/effects.js";
import { STORES_RULE } from "../closed-stores.js";
import { deny } from "../decision.js";
import type { FileLimits } from "../file-limits.js";
import { mayRunCode } from "../reach/code-runners.js";
import type { Decision } from "../types.js";

const SHOWS_NO_CONTENTS = /^(?:wc|\w*sum|file|du|stat)$/;

/**
 * The refusal of a read whose path only the run knows, for a shell of scoped allows with no sandbox.
 * Nothing else would hold the limits on reading. A program that runs code is left out, since it
 * could read any file without naming it, and a run gives it the sandbox.
 */
export function unknownRead(
  source: string,
  { commands }: LineEffects,
  files: FileLimits,
): Decision | undefined {
  const own = commands.filter((command) => command.source === source);
  const runners = new Set(own.map(({ runner }) => runner));
  const readers = own.filter((command) => !runners.has(command));
  const isLeftOut = readers.every(
    (reader) => SHOWS_NO_CONTENTS.test(reader.calls[0]?.name ?? "") || mayRunCode(reader, {}),
  );
  if (readers.length > 0 && isLeftOut) return undefined;
  const rule = files.firstRule("read")?.text ?? STORES_RULE;
  return deny(
    rule,
    `It reads a path that is known only at run time, and so cannot be checked against ${rule}.`,
    "Print the paths first and write them out, or use a glob, or find with -exec or xargs.",
  );
}
