import { readSync, realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { callOfHookInput, hookFiles, hookOutput } from "@personakit/claude/hook";
import { createPolicy, LIMITS, PersonaError } from "@personakit/core";
import { cleanText } from "@personakit/core/internal";
import { EXIT } from "../exit-codes.js";
import { openPersona, type PersonaOptions } from "../open-persona.js";

const MAX_INPUT = LIMITS.mcpMessageBytes;

/** Reads by descriptor, as setting up `process.stdin` takes longer than the decision. */
function readInput(): unknown {
  const chunks: Buffer[] = [];
  for (let size = 0, count = -1; count !== 0 && size <= MAX_INPUT; ) {
    const chunk = Buffer.allocUnsafe(65_536);
    try {
      count = readSync(0, chunk);
      size += count;
      chunks.push(Buffer.from(chunk.subarray(0, count)));
    } catch (error) {
      // The host may hand over a descriptor that does not wait for data.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  const text = cleanText(Buffer.concat(chunks).toString(), MAX_INPUT, "standard input");
  try {
    return JSON.parse(text);
  } catch {
    throw PersonaError.of("bad-hook-input", "The input is not JSON. Send one PreToolUse event.");
  }
}

/** `persona hook`: answers one PreToolUse event. Any error ends in status 2, which blocks the call. */
export function hook(argument: string, options: PersonaOptions): void {
  process.exitCode = EXIT.badInput;
  const call = callOfHookInput(readInput());
  // A hook starts wherever the model's shell has gone, which must not pick the persona or the root.
  process.chdir(process.env.CLAUDE_PROJECT_DIR || ".");
  const { persona, root } = openPersona(argument, options);
  const protect = hookFiles(dirname(realpathSync(process.argv[1] ?? "")));
  const decision = createPolicy(persona, { root, protect }).check(call);
  writeFileSync(1, `${JSON.stringify(hookOutput(decision, { approves: false }))}\n`);
  process.exitCode = EXIT.ok;
}
