import { type Fields, isFields } from "../../protocol/json.js";
import { waitAtMost } from "../../wait.js";
import { mergeExtensions } from "../extensions/declared.js";
import { ANSWER_TIMEOUT_MS } from "../servers/lists.js";
import type { Hello, Server } from "../servers/server.js";
import { LIST_WAIT_MS, type ServerSet } from "../servers/server-set.js";
import { type Context, promptOf } from "./context.js";

/** The newest version of MCP whose messages are all checked. */
const LATEST_VERSION = "2025-11-25";
const VERSIONS = [LATEST_VERSION, "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"];
/** How the gateway introduces itself. */
export const GATEWAY_INFO = { name: "personakit", version: "1" };
const START_WAIT_MS = 10_000;
/** Slow servers get some time, because instructions are sent once and some clients list tools once. */
const STRAGGLER_WAIT_MS = 3000;

/** The client's `initialize` parameters, with a version that the gateway speaks. */
export function helloOf({ protocolVersion, capabilities, clientInfo, _meta }: Fields) {
  return {
    protocolVersion: VERSIONS.find((known) => known === protocolVersion) ?? LATEST_VERSION,
    capabilities: isFields(capabilities) ? capabilities : {},
    clientInfo,
    _meta,
  };
}

/** Starts every server's session. One that is slow joins later. */
export async function greetServers(servers: ServerSet, hello: Hello): Promise<void> {
  const late = new Set(servers.all);
  const start = async (server: Server): Promise<Server> => {
    await server.greet(hello);
    const listed = Promise.resolve(server.isReady || server.loadTools());
    await waitAtMost(
      LIST_WAIT_MS,
      listed.then(() => late.delete(server)),
    );
    return server;
  };
  const starting = new Map(servers.all.map((server) => [server, start(server)]));
  const deadline = performance.now() + (servers.only ? ANSWER_TIMEOUT_MS : START_WAIT_MS);
  while (starting.size > 0) {
    // The client can do nothing before some server has tools, so waiting for the first costs nothing.
    const patience = servers.all.some(({ tools }) => tools) ? STRAGGLER_WAIT_MS : Infinity;
    const ms = Math.max(0, Math.min(patience, deadline - performance.now()));
    const next = await waitAtMost(ms, Promise.race(starting.values()));
    if (!next) break;
    starting.delete(next);
  }
  for (const server of late) server.isLate = true;
}

/** The answer to `initialize`: the servers' answers, merged. */
export function greetingOf(context: Context, protocolVersion?: string): Fields {
  const { all, only, open } = context.servers;
  for (const { name, isLate, upstream } of all) {
    if (!isLate || upstream.fault) continue;
    const message = `The server ${name} listed no tools in time. They will be added when it does, but not its instructions.`;
    context.warn("server-late", message);
  }
  const instructions = open.map(({ name, greeting }) => {
    const text = greeting?.instructions;
    return text && typeof text === "string" && (only ? text : `# Server ${name}\n\n${text}`);
  });
  return {
    protocolVersion,
    serverInfo: GATEWAY_INFO,
    ...only?.greeting,
    capabilities: {
      ...only?.capabilities,
      ...mergeCapabilities(all),
      extensions: mergeExtensions(all, context.client.era),
    },
    instructions: [promptOf(context), ...instructions].filter(Boolean).join("\n\n") || undefined,
  };
}

/** Capabilities are declared once, so they cover servers that a later persona may open. */
export function mergeCapabilities(servers: readonly Server[]): Fields {
  const isAnyStarting = servers.some(({ greeting, upstream }) => !greeting && !upstream.fault);
  const declared = (feature: string): Fields[] =>
    servers.map(({ capabilities }) => capabilities[feature]).filter(isFields);
  const ifAny = (feature: string, value: Fields): Fields | undefined =>
    isAnyStarting || declared(feature).length > 0 ? value : undefined;
  const subscribe = isAnyStarting || declared("resources").some((one) => one.subscribe);
  return {
    tools: { listChanged: true },
    prompts: { listChanged: true },
    resources: ifAny("resources", { listChanged: true, subscribe }),
    logging: ifAny("logging", {}),
    completions: ifAny("completions", {}),
    tasks: declared("tasks")[0],
  };
}
