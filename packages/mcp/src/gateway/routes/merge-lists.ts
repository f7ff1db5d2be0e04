import { type Fields, isFields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import { waitAtMost } from "../../wait.js";
import type { Job } from "../job.js";
import type { ListKind } from "../servers/lists.js";
import type { Server } from "../servers/server.js";
import { LIST_WAIT_MS } from "../servers/server-set.js";
import type { Context } from "./context.js";

/** An item of a list, and the server that has it. */
export interface Listed {
  readonly server: Server;
  readonly item: Fields;
}

/** One list of all open servers. A server that fails or is slow is left out, with a warning. */
export async function gather(context: Context, kind: ListKind, fresh = false): Promise<Listed[]> {
  const lists = context.servers.open.map(async (server) => {
    try {
      const items = await waitAtMost(LIST_WAIT_MS, server.list(kind, { fresh }));
      if (!items) throw new Error(`no answer in ${LIST_WAIT_MS / 1000} seconds`);
      return items.map((item) => ({ server, item }));
    } catch (error) {
      const message = `The server ${server.name} did not list its ${kind}: ${(error as Error).message}`;
      context.warn("server-list", message);
      return [];
    }
  });
  return (await Promise.all(lists)).flat().filter(({ server }) => context.servers.isOpen(server));
}

/** Answers a list request. A lone server keeps its own pages, and several are merged into one. */
export async function answerList(
  context: Context,
  job: Job,
  kind: ListKind,
  show: (listed: Listed[]) => Fields[] = (listed) => listed.map(({ item }) => item),
): Promise<void> {
  const { only: server } = context.servers;
  if (!server || !context.servers.isOpen(server)) {
    return job.answer({ result: { [kind]: show(await gather(context, kind, true)) } });
  }
  const { cursor, _meta } = job.params;
  const { result, error } = await job.consult(server.upstream, { cursor, _meta });
  if (error && error.code !== CODES.method) return job.answer({ error });
  const items = context.servers.isOpen(server) ? result?.[kind] : [];
  const listed = (Array.isArray(items) ? items : []).filter(isFields);
  job.answer({ result: { ...result, [kind]: show(listed.map((item) => ({ server, item }))) } });
}
