import { on } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { PipelineEvent, RunOptions } from "@personakit/pipeline";
import { printable, printError } from "../terminal.js";
import type { Progress } from "./pipeline-run-board.js";

/** Long enough to read what was typed before the question. */
const TYPED_AHEAD_MS = 50;

type Gate = Parameters<NonNullable<RunOptions["askAtGate"]>>[0];

/** Asks at one gate after another. Progress is held back while a question is open. */
export function askAtGates(progress: Progress): Pick<RunOptions, "onEvent" | "askAtGate"> {
  let held: PipelineEvent[] | undefined;
  let latest: PipelineEvent | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function onEvent(event: PipelineEvent): void {
    if (held) held.push(event);
    else {
      latest = event;
      progress.show(event);
    }
  }

  async function ask(gate: Gate): Promise<boolean> {
    gate.signal.throwIfAborted();
    const events: PipelineEvent[] = [];
    held = events;
    progress.hide();
    const isInView = latest?.type === "gate" && latest.step === gate.step;
    if (!isInView && gate.message) printError(`${gate.step}: ${gate.message}`);
    try {
      return await readAnswer(gate);
    } finally {
      held = undefined;
      latest = undefined;
      events.forEach(onEvent);
    }
  }

  return {
    onEvent,
    askAtGate(gate) {
      const answer = queue.then(() => ask(gate));
      queue = answer.catch(() => {});
      return answer;
    },
  };
}

/** Throws if the input ends, or the gate is over first. A bare Enter is no answer. */
async function readAnswer({ step, signal }: Gate): Promise<boolean> {
  // The terminal stays in its own line mode, so Ctrl-C stops the run as at any other time.
  const lines = createInterface({ input: process.stdin, terminal: false });
  const question = () => process.stderr.write(`Approve ${printable(step)}? (y/n) `);
  try {
    await sleep(TYPED_AHEAD_MS, undefined, { signal });
    if (process.stdin.readableEnded) throw new Error("The input has ended.");
    question();
    const answers = on(lines, "line", { signal, close: ["close"] });
    try {
      for await (const [line] of answers) {
        if (/^\s*(?:y|yes|n|no)\s*$/i.test(line)) return /y/i.test(line);
        question();
      }
      throw new Error("The input has ended.");
    } catch (error) {
      process.stderr.write("\n");
      throw error;
    }
  } finally {
    lines.close();
  }
}
