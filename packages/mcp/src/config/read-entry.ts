import * as v from "valibot";
import type { ServerConfig } from "../gateway/types.js";
import { isFields } from "../protocol/json.js";
import { type Environment, expandVariables } from "./expand-variables.js";

// Every message is our own, because valibot's quote the value, which may be a secret.
const text = v.string("must be a string.");
const scalar = v.pipe(
  v.union([v.string(), v.number(), v.boolean()], "must be a string."),
  v.transform(String),
);
const table = v.optional(v.pipe(v.custom(isFields, "must be an object."), v.record(text, scalar)));
/** Other hosts' ways to limit a server's tools. Ignoring one would lose a limit. */
const move = "is not applied here. Move the limit to the persona, and remove the key.";
const noLimit = v.optional(v.pipe(v.array(v.unknown(), move), v.empty(move)));
const flag = v.optional(v.boolean("must be true or false."));

const ENTRY = v.object({
  type: v.optional(text),
  command: v.optional(text),
  args: v.optional(v.array(scalar, "must be a list.")),
  env: table,
  cwd: v.optional(text),
  url: v.optional(text),
  headers: table,
  disabled: flag,
  enabled: flag,
  disabledTools: noLimit,
  excludeTools: noLimit,
  includeTools: v.optional(v.never(move)),
});

/** Reads one entry of `mcpServers`. Gives nothing when it is switched off or cannot be read. */
export function readEntry(
  raw: unknown,
  env: Environment,
  onProblem: (problem: string) => void,
): ServerConfig | undefined {
  const fail = (problem: string): undefined => void onProblem(problem);
  if (!isFields(raw)) return fail('must be an object with "command" or "url".');
  if (raw.disabled === true || raw.enabled === false) return undefined;
  const { success, output: entry, issues } = v.safeParse(ENTRY, raw);
  if (!success) return fail(`has a bad key: "${v.getDotPath(issues[0])}" ${issues[0].message}`);

  let isComplete = true;
  const expand = (value: string): string =>
    expandVariables(value, env, (problem) => {
      isComplete = false;
      onProblem(problem);
    });
  const expandAll = (values: Record<string, string> = {}) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expand(value)]));

  const { command, url, cwd, args = [] } = entry;
  const type = entry.type?.toLowerCase().replace(/^streamable[-_]?/, "");
  if (type === "sse") {
    return fail(
      'uses SSE, which is not supported. Give its Streamable HTTP url, as "type": "http".',
    );
  }
  if (command && !url && (type ?? "stdio") === "stdio") {
    const server = { command: expand(command), args: args.map(expand), env: expandAll(entry.env) };
    return cwd ? { ...server, cwd: expand(cwd) } : server;
  }
  if (url && !command && (type ?? "http") === "http") {
    const server = { url: expand(url), headers: expandAll(entry.headers) };
    const problem = isComplete && findHttpProblem(server.url, server.headers);
    return problem ? fail(problem) : server;
  }
  return fail('needs either "command" (with "type": "stdio") or "url" (with "type": "http").');
}

function findHttpProblem(url: string, headers: Record<string, string>): string | undefined {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return "needs an http:// or https:// url.";
  if (parsed.username || parsed.password) return 'has credentials in its url. Use "headers".';
  try {
    new Headers(headers);
    return undefined;
  } catch {
    return "has a header that HTTP cannot carry. Look for a line break, or a space in a name.";
  }
}
