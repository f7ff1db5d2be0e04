import type { Era } from "../../protocol/eras.js";
import { type Fields, isFields } from "../../protocol/json.js";
import type { Server } from "../servers/server.js";

/** The identifiers of the extensions that the gateway knows. */
export const SKILLS = "io.modelcontextprotocol/skills";
export const TASKS = "io.modelcontextprotocol/tasks";
export const EVENTS = "io.modelcontextprotocol/events";
const APPS = "io.modelcontextprotocol/ui";
const KNOWN = [APPS, SKILLS, TASKS, EVENTS];
/** These say how to log in to a server, which is nothing that the gateway's client does. */
const LOGINS = [
  "io.modelcontextprotocol/oauth-client-credentials",
  "io.modelcontextprotocol/enterprise-managed-authorization",
];

/** A server's settings for an extension, if it has that extension. */
export function settingsOf(
  { capabilities: { extensions } }: Server,
  id: string,
): Fields | undefined {
  const settings = isFields(extensions) ? extensions[id] : undefined;
  return isFields(settings) ? settings : undefined;
}

/** The server that gets unknown methods. A method does not name its extension, so there can be only one. */
export function ownerOfUnknown(servers: readonly Server[]): Server | undefined {
  const owners =
    servers.length === 1 ? servers : servers.filter((one) => unknownOf(one).length > 0);
  return owners.length === 1 ? owners[0] : undefined;
}

/** `capabilities.extensions` for a client of this era: all that the gateway can route. */
export function mergeExtensions(servers: readonly Server[], era: Era): Fields | undefined {
  const owner = ownerOfUnknown(servers);
  // The 2025 revisions have neither Tasks nor Events.
  const known = era === "legacy" ? [APPS, SKILLS] : KNOWN;
  const merged = [...known, ...(owner ? unknownOf(owner) : [])].flatMap((id) => {
    const declared = servers.map((server) => settingsOf(server, id)).filter(isFields);
    if (declared.length === 0) return [];
    const settings = declared.reduce(unite);
    // The gateway does not subscribe to changes of the list of events.
    return [[id, id === EVENTS ? { ...settings, listChanged: undefined } : settings] as const];
  });
  return merged.length > 0 ? Object.fromEntries(merged) : undefined;
}

function unknownOf({ capabilities: { extensions } }: Server): string[] {
  const ids = Object.keys(isFields(extensions) ? extensions : {});
  return ids.filter((id) => !KNOWN.includes(id) && !LOGINS.includes(id));
}

/** A flag is set if either has it, and lists are joined. */
function unite(first: Fields, second: Fields): Fields {
  const shared = Object.entries(first).map(([key, value]) => {
    const other = second[key];
    const areLists = Array.isArray(value) && Array.isArray(other);
    return [key, areLists ? [...new Set([...value, ...other])] : value || other || value];
  });
  return { ...second, ...Object.fromEntries(shared) };
}
