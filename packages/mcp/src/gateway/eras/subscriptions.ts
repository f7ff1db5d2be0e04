import { ACKNOWLEDGED, META, metaOf } from "../../protocol/eras.js";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES, type Notification, type Response } from "../../protocol/messages.js";
import type { Job } from "../job.js";

/** The filter's key for each notification of a changed list. */
export const LIST_CHANGES = {
  "notifications/tools/list_changed": "toolsListChanged",
  "notifications/prompts/list_changed": "promptsListChanged",
  "notifications/resources/list_changed": "resourcesListChanged",
} as const;

const UPDATED = "notifications/resources/updated";
const MAX_RESOURCES = 1000;

/** How subscriptions reach the client and the servers. */
interface Ends {
  send(message: Notification): void;
  /** Serves a request as if the client had made it. */
  request(method: string, params: Fields): Promise<Omit<Response, "id">>;
}

interface Filter {
  readonly lists: readonly string[];
  readonly uris: readonly unknown[];
}

/** A modern client's open `subscriptions/listen` requests. */
export class Subscriptions {
  readonly #ends: Ends;
  readonly #open = new Map<Job, Filter>();

  constructor(ends: Ends) {
    this.#ends = ends;
  }

  /** Serves one, with the resources that the persona may read and a server agrees to. */
  async listen(job: Job): Promise<void> {
    const wanted = job.params.notifications;
    const asked = isFields(wanted) ? (wanted.resourceSubscriptions ?? []) : undefined;
    if (!isFields(wanted) || !Array.isArray(asked) || asked.length > MAX_RESOURCES) {
      const reason = `${job.method} takes an object "notifications", with at most ${MAX_RESOURCES} resources.`;
      return job.fail(CODES.params, reason);
    }
    const answers = await Promise.all(
      asked.map((uri) => this.#ends.request("resources/subscribe", { uri })),
    );
    const uris = asked.filter((_, index) => answers[index]?.result);
    const lists = Object.values(LIST_CHANGES).filter((key) => wanted[key] === true);
    this.#open.set(job, { lists, uris });
    if (job.isOver) return this.#end(job);
    job.waitFor({ cancel: () => this.#end(job) }, job.id);
    const notifications = {
      ...Object.fromEntries(lists.map((key) => [key, true])),
      resourceSubscriptions: uris.length > 0 ? uris : undefined,
    };
    this.#send(job, { method: ACKNOWLEDGED, params: { notifications } });
  }

  /** Sends a change to each subscription that wants it. False if it is no such notification. */
  publish(message: Notification): boolean {
    const list = LIST_CHANGES[message.method as keyof typeof LIST_CHANGES];
    if (!list && message.method !== UPDATED) return false;
    for (const [job, { lists, uris }] of this.#open) {
      if (list ? lists.includes(list) : uris.includes(message.params?.uri))
        this.#send(job, message);
    }
    return true;
  }

  /** Tells the client that each has ended on purpose. */
  close(): void {
    for (const job of this.#open.keys()) {
      job.answer({ result: { _meta: { [META.subscription]: job.id } } });
    }
    this.#open.clear();
  }

  #send({ id }: Job, { method, params }: Notification): void {
    const _meta = { ...metaOf(params), [META.subscription]: id };
    this.#ends.send({ method, params: { ...params, _meta } });
  }

  #end(job: Job): void {
    const ended = this.#open.get(job)?.uris ?? [];
    this.#open.delete(job);
    const kept = new Set([...this.#open.values()].flatMap(({ uris }) => uris));
    for (const uri of ended)
      if (!kept.has(uri)) this.#ends.request("resources/unsubscribe", { uri });
  }
}
