import { setTimeout as sleep } from "node:timers/promises";
import type { Fields } from "../../protocol/json.js";
import { CODES, failure, type Request, type Response } from "../../protocol/messages.js";
import type { Job } from "../job.js";
import type { Upstream } from "../servers/upstream.js";
import { answerIn, inputRequired } from "./rounds.js";

/** A server gives no sign of having applied an answer, such as its roots. */
const APPLY_MS = 50;

/** The client, as far as its questions need it. */
interface Asked {
  /** The latest request that this server is working on, and that can carry a question. */
  carrierOn(server: Upstream): Job | undefined;
  settle(response: Response): void;
}

interface Question {
  readonly request: Request;
  readonly server: Upstream;
}

/**
 * Takes a legacy server's questions to a modern client, which can be asked only in the answer to a
 * request. The server's call keeps running, and its result answers the client's next round.
 */
export class CarriedQuestions {
  readonly #client: Asked;
  /** Those that no answer to the client has carried yet. */
  readonly #waiting = new Map<unknown, Question>();

  constructor(client: Asked) {
    this.#client = client;
  }

  add(request: Request, server: Upstream): void {
    this.#waiting.set(request.id, { request, server });
    this.#interrupt(server);
  }

  remove(id: unknown): void {
    this.#waiting.delete(id);
  }

  /** Puts the questions that came between calls first, since this call may depend on them. */
  askBefore(job: Job): boolean {
    if (this.#waiting.size === 0 || job.carried) return false;
    const questions = this.#take(() => true);
    const result = inputRequired(job, inputRequestsOf(questions), {
      resume: async (retry, proceed) => {
        this.#settle(questions, retry);
        retry.carried = undefined;
        await sleep(APPLY_MS);
        await proceed();
      },
      expire: () => this.#settle(questions),
    });
    job.answer({ result });
    return true;
  }

  #interrupt(server: Upstream): void {
    const job = this.#client.carrierOn(server);
    const questions = job ? this.#take((question) => question.server === server) : [];
    if (!job || questions.length === 0) return;
    const result = inputRequired(job, inputRequestsOf(questions), {
      resume: (retry) => {
        retry.takeOver(job, rest);
        this.#settle(questions, retry);
        this.#interrupt(server);
        return undefined;
      },
      expire: () => {
        this.#settle(questions);
        job.cancel("The client did not answer.");
      },
    });
    const rest = job.detach(result);
  }

  #take(matches: (question: Question) => boolean): Question[] {
    const questions = [...this.#waiting.values()].filter(matches);
    for (const { request } of questions) this.remove(request.id);
    return questions;
  }

  #settle(questions: readonly Question[], retry?: Job): void {
    for (const { request } of questions) {
      const { id } = request;
      const result = retry && answerIn(retry, String(id));
      this.#client.settle(
        result ? { id, result } : failure(id, CODES.closed, "The client did not answer."),
      );
    }
  }
}

function inputRequestsOf(questions: readonly Question[]): Fields {
  return Object.fromEntries(
    questions.map(({ request: { id, method, params } }) => [id, { method, params }]),
  );
}
