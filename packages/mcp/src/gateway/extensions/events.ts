import { type Fields, isFields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import type { Job } from "../job.js";
import { prefixOf } from "../names.js";
import { type Context, forwardIfOpen, NO_TOOLS } from "../routes/context.js";
import { answerList } from "../routes/merge-lists.js";
import type { Server } from "../servers/server.js";
import { EVENTS, settingsOf } from "./declared.js";

/** `events/list`. */
export function listEvents(context: Context, job: Job): Promise<void> {
  return answerList(context, job, "events", (listed) =>
    listed.map(({ server, item }) => showEvent(context, server, item)),
  );
}

/** `events/poll`, `events/stream`, `events/subscribe` and `events/unsubscribe`. */
export async function routeEvent(context: Context, job: Job): Promise<void> {
  const { all, only } = context.servers;
  const { name } = job.params;
  if (typeof name !== "string")
    return job.fail(CODES.params, `${job.method} takes a string "name".`);
  const server =
    only ?? all.find((one) => settingsOf(one, EVENTS) && name.startsWith(prefixIn(context, one)));
  if (!server) return job.fail(CODES.params, "There is no such event. Use one from the list.");
  const params = { ...job.params, name: name.slice(prefixIn(context, server).length) };
  if (job.method !== "events/poll") return forwardIfOpen(context, job, server, params);
  if (!context.servers.isOpen(server)) return job.fail(CODES.request, NO_TOOLS);
  const { result, error } = await job.consult(server.upstream, params);
  if (!Array.isArray(result?.events)) return job.answer({ result, error });
  const events = result.events.filter(isFields).map((event) => showEvent(context, server, event));
  job.answer({ result: { ...result, events } });
}

/** An event or its type, under the name that clients know. */
export function showEvent(context: Context, server: Server, event: Fields): Fields {
  return { ...event, name: prefixIn(context, server) + String(event.name) };
}

/** A webhook comes straight from the server, under its own name, so names change only if they can clash. */
function prefixIn({ servers }: Context, server: Server): string {
  const isAlone = servers.all.every((other) => other === server || !settingsOf(other, EVENTS));
  return isAlone ? "" : prefixOf(server.name);
}
