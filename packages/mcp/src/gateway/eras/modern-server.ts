import { randomUUID } from "node:crypto";
import {
  ACKNOWLEDGED,
  envelopeOf,
  LISTEN,
  META,
  MODERN_VERSION,
  metaOf,
} from "../../protocol/eras.js";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES, type Notification, type Request, type RequestId } from "../../protocol/messages.js";
import type { Waiter } from "../servers/pending.js";
import { LIST_CHANGES } from "./subscriptions.js";

/** The conversation that a modern server's requests go through. */
interface Conversation {
  readonly fault: string | undefined;
  forward(request: Request, waiter: Waiter): void;
  cancel(id: RequestId): void;
}

interface Listening {
  readonly id: RequestId;
  onAcknowledged?(granted: Fields): void;
}

const RELISTEN_MS = 1000;
/** The key of the subscription to changed lists, which no URI can be. */
const LISTS = Symbol("lists");

/** The envelope for the requests of a client that sent `initialize` with these parameters. */
export function envelopeFor({ capabilities, clientInfo }: Fields): Fields {
  return {
    [META.version]: MODERN_VERSION,
    [META.capabilities]: capabilities,
    [META.clientInfo]: clientInfo,
  };
}

/** Keeps for a modern server what a legacy one keeps in its session. */
export class ModernServer {
  readonly #conversation: Conversation;
  readonly #envelope: Fields;
  readonly #listening = new Map<unknown, Listening>();

  constructor(conversation: Conversation, envelope: Fields) {
    this.#conversation = conversation;
    this.#envelope = { ...envelope };
  }

  /** The parameters with an envelope, unless they have the client's own. */
  enclose(params: Fields | undefined): Fields | undefined {
    if (envelopeOf(params)) return params;
    return { ...params, _meta: { ...metaOf(params), ...this.#envelope } };
  }

  /** Serves a request that only legacy servers know. False for any other. */
  standIn({ id, method, params = {} }: Request, waiter: Waiter): boolean {
    if (method === "logging/setLevel") this.#envelope[META.logLevel] = params.level;
    else if (method === "resources/unsubscribe") this.#stop(params.uri);
    else if (method !== "resources/subscribe") return false;
    else if (!this.#listening.has(params.uri)) {
      this.#listen(params.uri, { resourceSubscriptions: [params.uri] }, (error) =>
        waiter.answer(error ? { id, error } : { id, result: {} }),
      );
      return true;
    }
    waiter.answer({ id, result: {} });
    return true;
  }

  /** Subscribes to the lists that the server says can change. `onGap` hears when some may be lost. */
  watchLists(capabilities: Fields, onGap: () => void): void {
    const changing = Object.values(LIST_CHANGES).filter((key) => {
      const feature = capabilities[key.replace("ListChanged", "")];
      return isFields(feature) && feature.listChanged;
    });
    const filter = Object.fromEntries(changing.map((key) => [key, true]));
    if (changing.length > 0) this.#listen(LISTS, filter, undefined, onGap);
  }

  /** The notification as a legacy server would send it. Undefined if it would send none. */
  hear(message: Notification): Notification | undefined {
    const { method, params } = message;
    const { [META.subscription]: id, ...rest } = metaOf(params);
    const listening = [...this.#listening.values()].find((one) => one.id === id);
    if (!listening) return method === ACKNOWLEDGED ? undefined : message;
    if (method !== ACKNOWLEDGED) return { method, params: { ...params, _meta: rest } };
    listening.onAcknowledged?.(isFields(params?.notifications) ? params.notifications : {});
    return undefined;
  }

  #listen(key: unknown, filter: Fields, onStart?: (error?: Fields) => void, onGap?: () => void) {
    const id = randomUUID();
    let isGranted = false;
    const onAcknowledged = (granted: Fields): void => {
      isGranted = Object.keys(granted).length > 0;
      if (isGranted) onStart?.();
      else this.#stop(key);
    };
    const isCurrent = (): boolean => this.#listening.get(key)?.id === id;
    this.#listening.set(key, { id, onAcknowledged });
    const answer: Waiter["answer"] = ({ error }) => {
      if (!isGranted) {
        if (isCurrent()) this.#listening.delete(key);
        return onStart?.(
          error ?? { code: CODES.method, message: "The server offers no subscriptions." },
        );
      }
      // A stream that was open has broken, as any does behind a proxy in time.
      setTimeout(() => {
        if (!isCurrent() || this.#conversation.fault) return;
        this.#listen(key, filter, onGap, onGap);
      }, RELISTEN_MS).unref();
    };
    this.#conversation.forward(
      { id, method: LISTEN, params: { notifications: filter } },
      { answer },
    );
  }

  #stop(key: unknown): void {
    const listening = this.#listening.get(key);
    this.#listening.delete(key);
    if (listening) this.#conversation.cancel(listening.id);
  }
}
