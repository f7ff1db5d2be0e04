import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Fields, isFields } from "../../protocol/json.js";
import type { Client } from "../client.js";
import type { Job } from "../job.js";

const QUESTIONS = new Set(["elicitation/create", "sampling/createMessage", "roots/list"]);
/** A round with no question says "not yet". */
const PAUSE_MS = 250;

/** Puts a modern server's questions to a legacy client. Gives the parameters that the retry adds. */
export async function answerRound(client: Client, job: Job, result: Fields): Promise<Fields> {
  const { inputRequests, requestState } = result;
  const questions = Object.entries(isFields(inputRequests) ? inputRequests : {});
  if (questions.length === 0) return sleep(PAUSE_MS, { requestState });
  const answers: [string, Fields][] = [];
  for (const [key, question] of questions) {
    const { method, params } = isFields(question) ? question : ({} as Fields);
    if (!QUESTIONS.has(String(method))) throw new Error("The server asked for unknown input.");
    answers.push([key, await client.askFor(job, String(method), legacyParams(params))]);
  }
  return { inputResponses: Object.fromEntries(answers), requestState };
}

function legacyParams(params: unknown): Fields | undefined {
  if (!isFields(params)) return undefined;
  return params.mode === "url" ? { elicitationId: randomUUID(), ...params } : params;
}
