import { fillUnknown, isKnown, Trust, unknown, type Word } from "../words.js";
import { type Does, RUN_TIME_SCRIPT } from "./program.js";

/** Something that a sed or awk script does besides printing. */
export interface ScriptEffect {
  readonly kind: "read" | "write" | "run" | "run-unknown" | "execute";
  /** The script's command that does it. */
  readonly via: string | typeof RUN_TIME_SCRIPT;
  /** The path, or the shell line. */
  readonly text?: Word;
}

const STREAM = /^\/dev\/(?:std(?:in|out|err)|null)$/;

const NUMBER = unknown(Trust.number);
/** A number may turn out to be no digits at all, or several lines of them. */
const NUMBER_FORMS = [NUMBER, "", `${NUMBER}\n${NUMBER}`];
/** Each mix of forms is scanned, so a long script, or one with many numbers, counts as unknown. */
const MAX_NUMBERS = 4;
const MAX_LENGTH = 4096;

const MADE_AT_RUN_TIME = "a script made at run time";

type Scan = (script: Word) => ScriptEffect[];

/** Whether some of a script is a name that another command prints. The line can choose its letters. */
export function hasName(text: Word): boolean {
  return [Trust.relative, Trust.plain].some(
    (trust) => text.includes(unknown(trust)) || text.includes(unknown(trust, true)),
  );
}

/** Any text but digits can close the string or pattern that it stands in, even a file's name. */
function mayHideEffects(script: Word, effects: readonly ScriptEffect[], scan: Scan): boolean {
  if (isKnown(script)) return false;
  if (script.length > MAX_LENGTH) return true;
  const [start = "", ...rest] = script.split(NUMBER);
  if (![start, ...rest].every(isKnown) || rest.length > MAX_NUMBERS) return true;
  const forms = rest.reduce(
    (heads, tail) => heads.flatMap((head) => NUMBER_FORMS.map((form) => head + form + tail)),
    [start],
  );
  const outline = (found: readonly ScriptEffect[]) => found.map(({ via }) => String(via)).join();
  return forms.some((form) => form !== script && outline(scan(form)) !== outline(effects));
}

/** Hands a script's effects to the analysis. */
export function reportScript(script: Word, scan: Scan, does: Does): void {
  const effects = scan(script);
  if (mayHideEffects(script, effects, scan)) does.executes(RUN_TIME_SCRIPT);
  if (script !== "" && fillUnknown(script, "") === "") does.runsUnknown(MADE_AT_RUN_TIME);
  for (const { kind, via, text = "" } of effects) {
    if (kind === "run-unknown") does.runsUnknown(via === RUN_TIME_SCRIPT ? MADE_AT_RUN_TIME : via);
    if (via === RUN_TIME_SCRIPT || kind === "run-unknown" || kind === "execute") does.executes(via);
    else if (kind === "run") does.runsScript(text, { via });
    else if (STREAM.test(text)) continue;
    else if (kind === "read") does.reads(text);
    else does.writes(text, { via });
  }
}
