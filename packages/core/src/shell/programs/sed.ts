import { posix } from "node:path";
import type { Word } from "../words.js";
import type { Does, ProgramCall, ProgramTable } from "./program.js";
import { reportScript } from "./script-effects.js";
import { scanSed } from "./sed-script.js";
import { filesAmong, joinPath, named } from "./table-parts.js";

function sed(call: ProgramCall, does: Does): void {
  const inPlace = call.has("-i");
  const scriptIsOperand = !call.has("-e", "-f");
  const words = [...call.operands];
  // macOS takes the suffix from the next word: `-i ''` or `-i .bak`. No script starts with a dot.
  const hasSuffixWord =
    inPlace && (words[0] === "" || (scriptIsOperand && /^\.\w+$/.test(words[0] ?? "")));
  const suffix = (hasSuffixWord && words.shift()) || call.values("-i").at(-1);
  const script = scriptIsOperand ? (words.shift() ?? "") : call.values("-e").join("\n");
  // GNU sed takes that empty word for the script, and the next one for a file.
  if (hasSuffixWord && scriptIsOperand && !script.includes("\n") && does.kindOf(script) === "file")
    words.push(script);

  for (const path of inPlace ? words : filesAmong(words)) {
    does.reads(path);
    if (!inPlace) continue;
    for (const written of [path, ...backupsOf(path, suffix)]) does.writes(written, { via: "-i" });
  }
  // The option binds only the scripts after it. A sed that lacks it stops with an error.
  const first = call.args.find((word) => !/^-[nErsuz]+$/.test(word));
  if (first !== "--sandbox") reportScript(script, scanSed, does);
}

/** A `*` in the suffix stands for the file's path or for its name, depending on the version. */
function backupsOf(path: Word, suffix: Word | undefined): Word[] {
  if (!suffix) return [];
  if (!suffix.includes("*")) return [path + suffix];
  const parts = suffix.split("*");
  return [parts.join(path), joinPath(posix.dirname(path), parts.join(posix.basename(path)))];
}

/** sed, under its GNU name on macOS too. */
export const SED: ProgramTable = named("sed gsed", {
  options: {
    flag: `-n --quiet --silent, -E -r --regexp-extended, -s --separate, -u --unbuffered,
      -z --null-data, --follow-symlinks, --posix, --debug, --sandbox`,
    text: "-e --expression, -l --line-length",
    codeFile: "-f --file",
    attachedTarget: "-i -I --in-place",
  },
  glue: true,
  prints: (call) =>
    call.operands.length === 1 &&
    !call.has("-e", "-f") &&
    /^[\d,$]+[pdq]$/.test(call.operands[0] as Word)
      ? "input"
      : undefined,
  describe: sed,
});
