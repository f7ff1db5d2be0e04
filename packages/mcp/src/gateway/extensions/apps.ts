import type { Tool } from "@modelcontextprotocol/server";
import { type Fields, isFields } from "../../protocol/json.js";
import { prefixOf } from "../names.js";
import type { Server } from "../servers/server.js";
import type { ServerSet, ToolEntry } from "../servers/server-set.js";

/** The page that a tool shows: its server, its URI there, and the URI that clients know. */
export interface View {
  readonly server: Server;
  readonly uri: string;
  readonly shown: string;
}

const SCHEME = "ui://";
/** The older spelling of `ui.resourceUri`, which servers still send beside it. */
const FLAT_KEY = "ui/resourceUri";

/** The servers' views. A URI that two servers use gets each one's prefix. */
export function viewsOf({ all, only }: ServerSet): View[] {
  if (only) return [];
  const views = all.flatMap((server) => [...urisOf(server)].map((uri) => ({ server, uri })));
  return views.map(({ server, uri }) => {
    const isShared = views.some((other) => other.uri === uri && other.server !== server);
    const shown = isShared ? SCHEME + prefixOf(server.name) + uri.slice(SCHEME.length) : uri;
    return { server, uri, shown };
  });
}

/** A resource or its content, under the URI that clients know. */
export function showResource(views: readonly View[], server: Server, item: Fields): Fields {
  const view = views.find((one) => one.server === server && one.uri === item.uri);
  return view ? { ...item, uri: view.shown } : item;
}

/** The offered tools, each naming its view as clients know it. */
export function toolsWithViews(servers: ServerSet): Tool[] {
  const moved = viewsOf(servers).filter(({ uri, shown }) => uri !== shown);
  return servers.offered.map((tool) => {
    const owner = servers.tool(tool.name)?.server;
    const view = moved.find(({ server, uri }) => server === owner && uri === uriOf(tool));
    if (!view) return tool;
    const ui = { ...uiOf(tool), resourceUri: view.shown };
    return { ...tool, _meta: { ...tool._meta, ui, [FLAT_KEY]: view.shown } };
  });
}

/** A view calls its server's tools by their own names. This is the tool, if just one fits. */
export function toolForView(servers: ServerSet, name: string): ToolEntry | undefined {
  const [server, rival] = servers.open.filter(
    (one) =>
      one.tools?.some((tool) => tool.name === name && isForViews(tool)) && urisOf(one).size > 0,
  );
  return server && !rival ? servers.tool(servers.nameOf(server, name)) : undefined;
}

function isForViews(tool: Tool): boolean {
  const { visibility } = uiOf(tool);
  return !Array.isArray(visibility) || visibility.includes("app");
}

function urisOf({ tools = [] }: Server): Set<string> {
  return new Set(tools.flatMap((tool) => uriOf(tool) ?? []));
}

function uriOf(tool: Tool): string | undefined {
  const uri = uiOf(tool).resourceUri ?? tool._meta?.[FLAT_KEY];
  return typeof uri === "string" && uri.startsWith(SCHEME) ? uri : undefined;
}

function uiOf({ _meta }: Tool): Fields {
  return isFields(_meta?.ui) ? _meta.ui : {};
}
