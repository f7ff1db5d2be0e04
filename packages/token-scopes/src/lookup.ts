import * as v from "valibot";
import { missing, unknown } from "./findings.js";
import type { Finding, Forge, Lookup, Reply } from "./forge.js";

const MAX_BODY_BYTES = 1024 * 1024;
const WithMessage = v.object({ message: v.string() });

/** Ends a lookup early with its finding: the token was rejected, or the forge gave no answer. */
export class LookupFailure extends Error {
  constructor(readonly finding: Finding) {
    super(finding.reason);
  }
}

/** Whether a request ended in a 401. */
export function isRejection(error: unknown): boolean {
  return error instanceof LookupFailure && error.finding.status === "missing";
}

/** Where tokens are looked up. */
export interface Target {
  readonly forge: Forge;
  readonly host: string;
  readonly repo: string | undefined;
  readonly timeoutMs: number;
}

/** The only code that sends a token. Its errors never quote a reply, which could hold the token. */
export function createLookup(token: string, { forge, host, repo, timeoutMs }: Target): Lookup {
  const replies = new Map<string, Promise<Reply>>();

  async function request(method: string, path: string): Promise<Reply> {
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      // Without the slash, a path could become part of the host's name.
      const response = await fetch(`${forge.apiUrl(host)}/${path.replace(/^\//, "")}`, {
        method,
        headers: {
          accept: "application/json",
          authorization: forge.authorization?.(token) ?? `Bearer ${token}`,
          "user-agent": "personakit",
        },
        redirect: "manual",
        signal,
      });
      const { status, headers } = response;
      const reply = { status, headers, body: await readJson(response) };
      const finding = explainFailure(reply, host);
      if (finding) throw new LookupFailure(finding);
      return reply;
    } catch (error) {
      if (error instanceof LookupFailure) throw error;
      const what = signal.aborted
        ? `timed out after ${timeoutMs} ms`
        : `could not be reached${errorCode(error)}`;
      throw new LookupFailure(unknown(`${host} ${what}. Check --host and the network.`));
    }
  }

  function once(method: string, path: string): Promise<Reply> {
    const key = `${method} ${path}`;
    const reply = replies.get(key) ?? request(method, path);
    replies.set(key, reply);
    return reply;
  }

  return {
    host,
    repo,
    tokenStartsWith: (prefix) => token.startsWith(prefix),
    get: (path) => once("GET", path),
    probe: once,
  };
}

/** The `message` of an error reply, to match against and never to show. */
export function messageOf({ body }: Reply): string {
  return v.is(WithMessage, body) ? body.message : "";
}

async function readJson({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) {
      throw new LookupFailure(unknown("The forge's reply is larger than 1 MB. Check --host."));
    }
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}

function explainFailure(reply: Reply, host: string): Finding | undefined {
  const { status } = reply;
  if (status === 401) {
    return missing(
      `${host} rejected the token (401): it is wrong, expired or revoked. Replace it.`,
    );
  }
  if (isRateLimit(reply)) {
    const when = retryTime(reply.headers);
    return unknown(`The rate limit of ${host} was reached (${status}). Try again ${when}.`);
  }
  if (status >= 300 && status < 400) {
    return unknown(
      `${host} answered with a redirect (${status}), which a token never follows. Give the current --host and --repo.`,
    );
  }
  return status >= 500 ? unknown(`${host} failed (${status}). Try again later.`) : undefined;
}

function isRateLimit(reply: Reply): boolean {
  if (reply.status !== 403) return reply.status === 429;
  return (
    reply.headers.get("x-ratelimit-remaining") === "0" ||
    reply.headers.has("retry-after") ||
    /rate limit/i.test(messageOf(reply))
  );
}

/** GitHub's primary limit has no `Retry-After`, only the time of its reset in epoch seconds. */
function retryTime(headers: Headers): string {
  const after = headers.get("retry-after") ?? "";
  if (/^\d{1,6}$/.test(after)) return `in ${after} s`;
  const reset = headers.get("x-ratelimit-reset") ?? "";
  if (headers.get("x-ratelimit-remaining") !== "0" || !/^\d{10}$/.test(reset)) return "later";
  return `after ${new Date(Number(reset) * 1000).toISOString().replace(".000", "")}`;
}

function errorCode(error: unknown): string {
  const Coded = v.object({ cause: v.object({ code: v.pipe(v.string(), v.regex(/^[A-Z_]+$/)) }) });
  return v.is(Coded, error) ? ` (${error.cause.code})` : "";
}
