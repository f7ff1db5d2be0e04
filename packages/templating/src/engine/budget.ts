import { LIMITS } from "@personakit/core";
import { fail, TOO_DEEP } from "../template-error.js";

const MAX_STEPS = 2_000_000;
const CHARACTERS_A_STEP = 16;
const MAX_PROMPT_BYTES = 2 * 1024 * 1024;
const TOO_LONG = "The rendered text is over the limit of 2 MB";

// Rendering is synchronous, so the counters can be module state instead of parameters.
let steps = 0;
let depth = 0;

/** Renders with a fresh budget, which macros and fragments share. */
export function withBudget(render: () => string): string {
  const outer = steps;
  steps = MAX_STEPS;
  try {
    const text = render();
    const mayBeOver = text.length * 3 > MAX_PROMPT_BYTES;
    return mayBeOver && Buffer.byteLength(text) > MAX_PROMPT_BYTES ? fail(TOO_LONG) : text;
  } finally {
    steps = outer;
  }
}

export function spend(count: number): void {
  steps -= count;
  if (steps < 0) fail("The template does too much work. Shorten its loops");
}

/** Counts this much text against the budget. Call it before making text that could be huge. */
export function spendText(length: number): void {
  if (length > MAX_PROMPT_BYTES) fail(TOO_LONG);
  spend(1 + Math.floor(length / CHARACTERS_A_STEP));
}

/** Joins two texts. That copies nothing, so only the length is checked. */
export function append(text: string, more: string): string {
  return text.length + more.length > MAX_PROMPT_BYTES ? fail(TOO_LONG) : text + more;
}

/** Runs the work one nesting level deeper, and fails past the limit. */
export function nested<Result>(work: () => Result): Result {
  if (depth >= LIMITS.nesting) fail(TOO_DEEP);
  depth++;
  try {
    return work();
  } finally {
    depth--;
  }
}
