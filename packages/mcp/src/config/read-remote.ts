import * as v from "valibot";
import type { ServerUrl } from "../gateway/types.js";
import { type Fields, isFields } from "../protocol/json.js";
import { EntryProblem, readKeys } from "./entry-problem.js";
import { type Environment, variableOf } from "./expand-variables.js";
import { objectOf, scalar, tableOf, text } from "./key-schemas.js";

const word = v.optional(text);
const scopes = v.optional(v.union([text, v.array(text)], "must be a list."));
const PORT = "must be a port.";
const port = v.optional(v.pipe(v.number(PORT), v.minValue(0, PORT), v.maxValue(65_535, PORT)));

const REMOTE = v.object({
  headers: tableOf(scalar),
  oauth: objectOf({
    clientId: word,
    clientSecret: word,
    scopes,
    callbackPort: port,
    redirectUri: word,
    client_id: word,
    client_secret: word,
    callback_port: port,
  }),
  // Cursor
  auth: objectOf({ CLIENT_ID: word, CLIENT_SECRET: word, scopes }),
  // Copilot
  oauthClientId: word,
  // Codex
  http_headers: tableOf(scalar),
  env_http_headers: tableOf(text),
  bearer_token_env_var: word,
  scopes,
});

/** Reads the keys of a Streamable HTTP server. */
export function readRemote(
  url: string,
  raw: Fields,
  env: Environment,
  expand: (value: string) => string,
): ServerUrl {
  const objectOrNone = (value: unknown) => (isFields(value) ? value : undefined);
  const given = { ...raw, oauth: objectOrNone(raw.oauth), auth: objectOrNone(raw.auth) };
  const entry = readKeys(REMOTE, given);
  const headers = Object.fromEntries(
    Object.entries({ ...entry.http_headers, ...entry.headers }).map(([key, value]) => [
      key,
      expand(value),
    ]),
  );
  for (const [header, name] of Object.entries(entry.env_http_headers ?? {})) {
    const value = variableOf(env, name);
    if (value?.trim()) headers[header] = value;
  }
  if (entry.bearer_token_env_var !== undefined) {
    const token = variableOf(env, entry.bearer_token_env_var);
    // People put the token itself here, so the name is not shown.
    if (!token)
      throw new EntryProblem('needs the variable that "bearer_token_env_var" names. Set it.');
    for (const key of Object.keys(headers)) if (/^authorization$/i.test(key)) delete headers[key];
    headers.Authorization = `Bearer ${token}`;
  }
  checkRequest(url, headers);
  const oauth = oauthOf(entry, expand);
  return { url, headers, ...(Object.values(oauth).some(Boolean) && { oauth }) };
}

function oauthOf(entry: v.InferOutput<typeof REMOTE>, expand: (value: string) => string) {
  const { oauth = {}, auth = {} } = entry;
  const filled = (value: string | undefined) => value && expand(value);
  const wanted = oauth.scopes ?? auth.scopes ?? entry.scopes;
  const redirectPort = /^http:\/\/[^/]+:(\d+)/.exec(filled(oauth.redirectUri) ?? "")?.[1];
  return {
    clientId: filled(oauth.clientId ?? oauth.client_id ?? auth.CLIENT_ID ?? entry.oauthClientId),
    clientSecret: filled(oauth.clientSecret ?? oauth.client_secret ?? auth.CLIENT_SECRET),
    scopes: wanted
      ? [wanted].flat().flatMap((each) => expand(each).match(/\S+/g) ?? [])
      : undefined,
    callbackPort: oauth.callbackPort ?? oauth.callback_port ?? (Number(redirectPort) || undefined),
  };
}

function checkRequest(url: string, headers: Record<string, string>): void {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    throw new EntryProblem("needs an http:// or https:// url.");
  }
  if (parsed.username || parsed.password) {
    throw new EntryProblem('has credentials in its url. Use "headers".');
  }
  try {
    new Headers(headers);
  } catch {
    throw new EntryProblem(
      "has a header that HTTP cannot carry. Look for a line break, or a space in a name.",
    );
  }
}
