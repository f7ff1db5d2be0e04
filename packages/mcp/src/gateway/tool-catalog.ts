import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { type Decision, PersonaError, type Policy } from "@personakit/core";
import { type Fields, isFields } from "../protocol/json.js";
import { CODES } from "../protocol/messages.js";
import { waitAtMost } from "../wait.js";
import type { Upstream } from "./upstream.js";

const LIST_TIMEOUT_MS = 60_000;
const MAX_PAGES = 10_000;

/** Throws unless `mcp__NAME__tool` can be split in only one way, and matched by a rule. */
export function assertServerName(name: string): void {
  if (/^(?!_)(?!.*__)[\w.-]+(?<!_)$/.test(name)) return;
  const message = `${JSON.stringify(name)} cannot name a server in mcp__NAME__tool. Use letters, digits, "-", "." and single "_" between them.`;
  throw PersonaError.of("server-name", message);
}

/** Fetches every page of a server's tools. */
export async function fetchTools(upstream: Upstream): Promise<Tool[]> {
  const tools = new Map<string, Tool>();
  let params: Fields | undefined;
  for (let page = 0; page < MAX_PAGES; page++) {
    const response = await waitAtMost(LIST_TIMEOUT_MS, upstream.request("tools/list", params));
    if (!response) throw new Error(`no answer in ${LIST_TIMEOUT_MS / 1000} seconds`);
    const { result, error } = response;
    if (error?.code === CODES.method && page === 0) return [];
    if (!Array.isArray(result?.tools)) throw new Error(String(error?.message ?? "no list came"));
    for (const tool of result.tools) {
      if (isFields(tool) && typeof tool.name === "string") tools.set(tool.name, tool as Tool);
    }
    if (!result.nextCursor) return [...tools.values()];
    params = { cursor: result.nextCursor };
  }
  throw new Error(`the list has over ${MAX_PAGES} pages`);
}

/** One server's tools at one moment, as a persona sees them. */
export class ToolCatalog {
  /** What the client is shown, under the server's own names. */
  readonly offered: readonly Tool[];
  /** Whether the persona may have the server's resources, prompts and other features. */
  readonly isOpen: boolean;
  readonly #policy: Policy;
  readonly #server: string;
  readonly #tools = new Map<string, { name: string; tool: Tool }>();

  constructor(policy: Policy, server: string, tools: readonly Tool[]) {
    this.#policy = policy;
    this.#server = server;
    const prefix = `mcp__${server}__`;
    const named = tools.map((tool) => ({ ...tool, name: prefix + tool.name, tool }));
    for (const entry of named) this.#tools.set(entry.tool.name, entry);
    this.offered = policy.filter(named).map(({ tool }) => tool);
    // A server with no tools at all is open to a persona that would be given any tool of it.
    this.isOpen =
      tools.length > 0 ? this.offered.length > 0 : policy.access(`${prefix}*`).access !== "hidden";
  }

  /** Decides a call to the tool that the server knows as `name`. */
  check(name: string, input: Fields | undefined): Decision {
    const entry = this.#tools.get(name);
    if (!entry) {
      const reason = `The server ${this.#server} has no tool ${JSON.stringify(name.slice(0, 160))}.`;
      return { verdict: "deny", rule: null, reason, hint: "Call a tool from the tool list." };
    }
    return (
      checkLetterCase(entry.tool, input ?? {}) ?? this.#policy.check({ tool: entry.name, input })
    );
  }
}

/** Go's and .NET's parsers take `PATH` for `path`, so the server would use an unchecked value. */
function checkLetterCase(tool: Tool, input: Fields): Decision | undefined {
  const properties = tool.inputSchema?.properties ?? {};
  const fold = (key: string): string => key.toUpperCase().toLowerCase();
  for (const key of Object.keys(input)) {
    if (Object.hasOwn(properties, key)) continue;
    const meant = Object.keys(properties).find((property) => fold(property) === fold(key));
    if (meant === undefined) continue;
    const reason = `${tool.name} has no argument "${key}".`;
    return { verdict: "deny", rule: null, reason, hint: `Spell it "${meant}".` };
  }
  return undefined;
}
