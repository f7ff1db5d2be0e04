import type { Fields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import { waitAtMost } from "../../wait.js";
import type { Job } from "../job.js";
import { LISTS, type ListKind, reportStuck } from "../servers/lists.js";
import { Pages } from "../servers/pages.js";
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
  show: (listed: Listed[]) => Fields[] | Promise<Fields[]> = (listed) =>
    listed.map(({ item }) => item),
): Promise<void> {
  const { only: server } = context.servers;
  if (!server || !context.servers.isOpen(server)) {
    return job.answer({ result: { [kind]: await show(await gather(context, kind, true)) } });
  }
  const { cursor, _meta } = job.params;
  const { result, error } = await job.consult(server.upstream, { cursor, _meta });
  if (error && error.code !== CODES.method) return job.answer({ error });
  const items = context.servers.isOpen(server) ? result?.[kind] : [];
  const list = Array.isArray(items) ? items : [];
  const page = pagesOf(server, kind, cursor).read(cursor, list, result?.nextCursor);
  if (page.isStuck) reportStuck(server.upstream, kind);
  const shown = await show(page.items.map((item) => ({ server, item })));
  const nextCursor = page.isStuck ? undefined : result?.nextCursor;
  job.answer({ result: { ...result, [kind]: shown, nextCursor } });
}

const MAX_REMEMBERED = 100_000;
const walks = new WeakMap<Server, Map<ListKind, Pages>>();

/** The pages that the client has had since it last asked for the first. */
function pagesOf(server: Server, kind: ListKind, cursor: unknown): Pages {
  const lists = walks.get(server) ?? new Map<ListKind, Pages>();
  const begun = cursor ? lists.get(kind) : undefined;
  const pages = begun && begun.size < MAX_REMEMBERED ? begun : new Pages(LISTS[kind].id);
  walks.set(server, lists.set(kind, pages));
  return pages;
}
