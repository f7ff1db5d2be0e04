import { THREAD_SUMMARIZER } from "../model/steps.js";
import { readStart } from "./files.js";
import { fenced } from "./step-prompt.js";
import { launchAdviser, takeTurn, warn } from "./turn.js";
import type { Attempt } from "./types.js";

const THREAD_CHARACTERS = 100_000;
const COMPACT_CHARACTERS = 500;
const BYTES_PER_CHARACTER = 4;

/** What a step is told of the earlier replies in its thread. Empty if nothing. */
export async function recallThread(attempt: Attempt): Promise<string> {
  const { request, step, signal } = attempt;
  const { fidelity = "full" } = step;
  if (fidelity === "fresh" || request.thread.length === 0) return "";
  if (fidelity === "compact") return transcript(attempt, COMPACT_CHARACTERS);
  const whole = await transcript(attempt, THREAD_CHARACTERS);
  if (fidelity === "full") return whole;
  try {
    const prompt = `Summarize these replies for whoever continues the work. Reply with the summary alone.\n\n${whole}`;
    const summary = await takeTurn(
      attempt,
      await launchAdviser(attempt, THREAD_SUMMARIZER),
      prompt,
    );
    if (!summary.trim()) throw new Error("The reply was empty.");
    return `A summary:\n${fenced(summary.slice(0, THREAD_CHARACTERS))}`;
  } catch (error) {
    signal.throwIfAborted();
    const message = `The thread of ${step.path} could not be summarized, so it is given compact. ${(error as Error).message}`;
    warn(attempt, "thread-summary", message);
    return transcript(attempt, COMPACT_CHARACTERS);
  }
}

/** The newest replies that fit, oldest first, each cut to `longest` characters. */
async function transcript({ run, request }: Attempt, longest: number): Promise<string> {
  const entries: string[] = [];
  let room = THREAD_CHARACTERS;
  for (const { step, file } of request.thread.toReversed()) {
    const { text, isCut } = await readStart(run.folder.at(file), longest * BYTES_PER_CHARACTER);
    const kept = [...text].slice(0, longest);
    room -= kept.length;
    if (room < 0) break;
    const reply = kept.join("");
    const how = isCut || reply !== text ? "began its reply" : "replied";
    entries.unshift(`${step} ${how}:\n${fenced(reply)}`);
  }
  const dropped = request.thread.length - entries.length;
  return [...(dropped > 0 ? [`Earlier replies left out: ${dropped}.`] : []), ...entries].join(
    "\n\n",
  );
}
