import { resolve } from "node:path";
import { parseEnv } from "node:util";
import * as v from "valibot";
import type { ServerConfig } from "../gateway/types.js";
import { type Fields, isFields } from "../protocol/json.js";
import type { ServerCommand } from "../stdio/server-process.js";
import { entryLimits } from "./entry-limits.js";
import { EntryProblem, readKeys } from "./entry-problem.js";
import { expandVariables, readNamedFile, variableOf, withHome } from "./expand-variables.js";
import { fileLimits, isListedOff } from "./file-limits.js";
import { flag, scalar, tableOf, text } from "./key-schemas.js";
import { readRemote } from "./read-remote.js";
import type { ServersFile } from "./servers-file.js";

const ENTRY = v.object({
  type: v.optional(text),
  command: v.optional(text),
  url: v.optional(text),
  httpUrl: v.optional(text),
  serverUrl: v.optional(text),
  disabled: flag,
  enabled: flag,
});
const LOCAL = v.object({
  args: v.optional(v.array(scalar, "must be a list.")),
  env: tableOf(v.nullable(scalar)),
  env_vars: v.optional(
    v.array(v.union([text, v.object({ name: text })], "must be a name."), "must be a list."),
  ),
  envFile: v.optional(text),
  cwd: v.optional(text),
});

/** Keys that only Gemini and Copilot write. Those two also take `$VAR` for a variable. */
const BARE_VARIABLE_KEYS = ["httpUrl", "includeTools", "trust", "tools"];

/** Reads one server's entry. Gives nothing when it is switched off, and throws an `EntryProblem`. */
export function readEntry(name: string, raw: unknown, file: ServersFile): ServerConfig | undefined {
  if (file.settings.some((settings) => isListedOff(settings, name))) return undefined;
  if (!isFields(raw)) throw new EntryProblem('must be an object with "command" or "url".');
  if (raw.disabled === true || raw.enabled === false) return undefined;
  const toolLimits = [
    ...entryLimits(raw),
    ...file.settings.flatMap((settings) => fileLimits(settings, name)),
  ];
  const callTimeoutMs = timeoutOf(raw);
  return {
    ...readTransport(raw, file),
    ...(toolLimits.length > 0 && { toolLimits }),
    ...(callTimeoutMs && { callTimeoutMs }),
  };
}

function readTransport(raw: Fields, file: ServersFile): ServerConfig {
  const entry = readKeys(ENTRY, raw);
  const { client } = file;
  const expander = (bare: boolean) => (value: string) =>
    client === "codex" ? value : expandVariables(value, file, bare);
  const expand = expander(client === "gemini");
  const expandSetting = expander(
    client === "gemini" || client === "copilot" || BARE_VARIABLE_KEYS.some((key) => key in raw),
  );

  const { command } = entry;
  const url = entry.httpUrl ?? entry.serverUrl ?? entry.url;
  const type = entry.type?.toLowerCase().replace(/^streamable[-_]?/, "");
  if (type === "sse") {
    throw new EntryProblem(
      'uses SSE, which is not supported. Give its Streamable HTTP url, as "type": "http".',
    );
  }
  if (command && !url && /^(?:stdio|local)$/.test(type ?? "stdio")) {
    return readLocal(command, raw, file, expand, expandSetting);
  }
  if (url && !command && (type ?? "http") === "http") {
    return readRemote(expand(url), raw, file.env, expandSetting);
  }
  throw new EntryProblem(
    'needs either "command" (with "type": "stdio") or "url" (with "type": "http").',
  );
}

function readLocal(
  command: string,
  raw: Fields,
  file: ServersFile,
  expand: (value: string) => string,
  expandSetting: (value: string) => string,
): ServerCommand {
  const { args = [], env = {}, env_vars = [], envFile, cwd } = readKeys(LOCAL, raw);
  const passedOn = env_vars
    .map((each) => (typeof each === "string" ? each : each.name))
    .map((name) => [name, variableOf(file.env, name)]);
  const own = Object.entries(env).map(([name, value]) => [
    name,
    value === null ? undefined : expandSetting(value),
  ]);
  const folder = cwd && withHome(expand(cwd), file.env);
  // VS Code starts a server in the workspace.
  const start = file.client === "vscode" ? resolve(file.workspace, folder ?? ".") : folder;
  return {
    command: withHome(expand(command), file.env),
    args: args.map(expand),
    env: {
      ...(envFile && parseEnv(readNamedFile(expand(envFile), file))),
      ...Object.fromEntries([...passedOn, ...own]),
    },
    ...(start && { cwd: start }),
  };
}

function timeoutOf({ timeout, tool_timeout_sec: seconds }: Fields): number | undefined {
  if (typeof seconds === "number" && seconds > 0) return seconds * 1000;
  // Some other clients count seconds under this key, and 60 milliseconds would fail every call.
  return typeof timeout === "number" && timeout >= 1000 ? timeout : undefined;
}
