import { Trust, unknown, type Word } from "../words.js";
import type { Does } from "./program.js";

/** Something that a sed or awk script does besides printing. */
export interface ScriptEffect {
  readonly kind: "read" | "write" | "run" | "run-unknown" | "execute";
  /** The script's command that does it. */
  readonly via: string;
  /** The path, or the shell line. */
  readonly text?: Word;
}

const STREAM = /^\/dev\/(?:std(?:in|out|err)|null)$/;

function hasUnknown(text: Word, trust: Trust): boolean {
  return text.includes(unknown(trust)) || text.includes(unknown(trust, true));
}

/** Whether some of a script is a relative path that another command prints. */
export function hasRelativePath(text: Word): boolean {
  return hasUnknown(text, Trust.relative);
}

/** Whether some of a script is a name that another command prints. The line can choose its letters. */
export function hasName(text: Word): boolean {
  return hasRelativePath(text) || hasUnknown(text, Trust.plain);
}

/** Whether the line can put any commands it likes into a script. */
export function isChosenAtRunTime(script: Word): boolean {
  return hasUnknown(script, Trust.wild);
}

/** Hands a script's effects to the analysis. */
export function reportEffects(effects: readonly ScriptEffect[], does: Does): void {
  for (const { kind, via, text = "" } of effects) {
    if (kind === "run") does.runsScript(text, { via });
    else if (kind === "run-unknown" || kind === "execute") does.executes(via);
    else if (STREAM.test(text)) continue;
    else if (kind === "read") does.reads(text);
    else does.writes(text, { via });
    if (kind === "run-unknown") does.runsUnknown(via);
  }
}
