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

/** Whether the line can put any commands it likes into a script. */
export function isChosenAtRunTime(script: Word): boolean {
  return script.includes(unknown(Trust.wild)) || script.includes(unknown(Trust.wild, true));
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
