import { createHash, randomUUID } from "node:crypto";
import { INPUT_REQUIRED } from "../../protocol/eras.js";
import { type Fields, isFields } from "../../protocol/json.js";
import { piecesOf } from "../../protocol/json-pieces.js";
import type { Job } from "../job.js";

/** Serves a request in the ordinary way. */
export type Proceed = () => Promise<void> | undefined;

/** What happens when a modern client repeats its request, and when it never does. */
export interface NextRound {
  resume(retry: Job, proceed: Proceed): Promise<void> | undefined;
  expire?(): void;
}

interface Expected {
  readonly next: NextRound;
  readonly timer: NodeJS.Timeout;
}

const OWN_STATE = "personakit:";
const EXPIRY_MS = 30 * 60_000;
const MAX_EXPECTED = 10_000;

/**
 * The state that a client carries back is only a key to these, good once and for the same request.
 * They belong to the process, since a stateless server has a new guard for each round.
 */
const expected = new Map<string, Expected[]>();

/** Notes that the client was asked to repeat this request with `requestState`. */
export function expectRetry(job: Job, requestState: unknown, next: NextRound): void {
  const key = keyOf(job, requestState);
  const timer = setTimeout(() => take(key)?.expire?.(), EXPIRY_MS).unref();
  expected.set(key, [...(expected.get(key) ?? []), { next, timer }]);
  const [oldest = key] = expected.keys();
  if (expected.size > MAX_EXPECTED) take(oldest)?.expire?.();
}

/** A result that puts the gateway's questions to the client. */
export function inputRequired(job: Job, inputRequests: Fields, next: NextRound): Fields {
  const requestState = OWN_STATE + randomUUID();
  expectRetry(job, requestState, next);
  return { resultType: INPUT_REQUIRED, inputRequests, requestState };
}

/** The round that a request continues. With none it is a new request, whatever it carries. */
export function takeRound(job: Job): NextRound | undefined {
  if (!job.carried) return undefined;
  const { requestState } = job.carried;
  // A server may give the same state each time, and then the older rounds are the abandoned ones.
  const next = take(keyOf(job, requestState), -1);
  if (!next && String(requestState).startsWith(OWN_STATE)) job.carried = undefined;
  return next;
}

/** The client's answer to one question. */
export function answerIn({ carried }: Job, key: string): Fields | undefined {
  const answer = isFields(carried?.inputResponses) ? carried.inputResponses[key] : undefined;
  return isFields(answer) ? answer : undefined;
}

function take(key: string, index = 0): NextRound | undefined {
  const rounds = expected.get(key) ?? [];
  const [round] = rounds.splice(index, 1);
  if (rounds.length === 0) expected.delete(key);
  clearTimeout(round?.timer);
  return round?.next;
}

function keyOf({ method, params }: Job, requestState: unknown): string {
  const request = [method, params.name, params.uri, params.arguments ?? {}, requestState];
  const hash = createHash("sha256");
  for (const piece of piecesOf(request)) hash.update(piece);
  return hash.digest("base64");
}
