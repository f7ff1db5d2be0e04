import { LIMITS } from "@personakit/core";
import type { Fields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import { waitAtMost } from "../../wait.js";
import { EVENTS, SKILLS } from "../extensions/declared.js";
import { Pages } from "./pages.js";
import type { Upstream } from "./upstream.js";

/** MCP's lists, by their key in a result. `id` is the field that names an item. */
export const LISTS = {
  tools: { method: "tools/list", feature: "tools", id: "name" },
  prompts: { method: "prompts/list", feature: "prompts", id: "name" },
  resources: { method: "resources/list", feature: "resources", id: "uri" },
  resourceTemplates: {
    method: "resources/templates/list",
    feature: "resources",
    id: "uriTemplate",
  },
  tasks: { method: "tasks/list", feature: "tasks", id: "taskId" },
  skills: { method: "skills/list", feature: SKILLS, id: "uri" },
  events: { method: "events/list", feature: EVENTS, id: "name" },
} as const;

/** One of MCP's lists. */
export type ListKind = keyof typeof LISTS;

/** Under the SDK clients' own 60 seconds, so that the error which names the server comes first. */
export const ANSWER_TIMEOUT_MS = 45_000;
const MAX_PAGES = 10_000;

/** Fetches every page of one of a server's lists. */
export async function fetchList(upstream: Upstream, kind: ListKind): Promise<Fields[]> {
  const items = new Map<string, Fields>();
  const pages = new Pages(LISTS[kind].id);
  let params: Fields | undefined;
  let size = 0;
  for (let page = 0; page < MAX_PAGES && size <= LIMITS.mcpMessageBytes; page++) {
    const { id, response } = upstream.request(LISTS[kind].method, params);
    const answer = await waitAtMost(ANSWER_TIMEOUT_MS, response);
    if (!answer) {
      upstream.cancel(id);
      throw new Error(`no answer in ${ANSWER_TIMEOUT_MS / 1000} seconds`);
    }
    const { result, error } = answer;
    if (error?.code === CODES.method && page === 0) return [];
    const list = result?.[kind];
    if (!Array.isArray(list)) throw new Error(String(error?.message ?? "no list came"));
    const read = pages.read(params?.cursor, list, result?.nextCursor);
    for (const item of read.items) {
      const name = item[LISTS[kind].id];
      if (typeof name === "string") items.set(name, item);
    }
    if (read.isStuck) reportStuck(upstream, kind);
    if (!result?.nextCursor || read.isStuck) return [...items.values()];
    size += JSON.stringify(list).length;
    params = { cursor: result.nextCursor };
  }
  throw new Error(`the list has over ${MAX_PAGES} pages or ${LIMITS.mcpMessageBytes} bytes`);
}

/** Warns of a list whose cursor does not advance. */
export function reportStuck(upstream: Upstream, kind: ListKind): void {
  const problem = `repeats a page of its ${kind}, as its cursor does not advance. Each is listed once, and some may be missing.`;
  upstream.warnOnce("server-cursor", problem);
}
