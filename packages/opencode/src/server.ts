import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { PersonaError } from "@personakit/core";
import type { Fields, HostSession } from "@personakit/host-kit";
import { callHooks } from "./calls.js";
import { configure } from "./config.js";
import { requestHooks } from "./requests.js";
import { requireVersion } from "./version.js";

/** A private OpenCode server whose plugin has been heard from. */
export interface Server {
  readonly url: string;
  /** What a client of it needs. */
  readonly env: Readonly<Record<string, string>>;
  /** Why the work was cut short, once the persona's turns are used up. */
  readonly state: { readonly stop?: string };
  /** Calls its API, and rejects with its message. */
  request(method: string, path: string, body?: Fields): Promise<Response>;
}

const POLL_MS = 20;
const LOAD_MS = 60_000;

/** Starts a server for one launch. The user's background service would not load our plugin. */
export async function startServer(session: HostSession, isAttended: boolean): Promise<Server> {
  await requireVersion(session);
  const calls = callHooks(session, isAttended);
  const { hooks, state, countReply } = requestHooks(session, isAttended);
  let isLive = false;
  const answers: Record<string, (event: never) => unknown> = {
    ...calls,
    ...hooks,
    ready() {
      isLive = true;
      return {};
    },
  };
  const channel = await session.listen((event) => {
    if (event.hook === "call") countReply(String(event.sessionID), String(event.messageID));
    return answers[String(event.hook)]?.(event as never);
  });

  const password = randomBytes(32).toString("hex");
  const env = { ...(await configure(session, channel)), OPENCODE_PASSWORD: password };
  // It starts in our folder, where its runtime finds no `.env` of the project's.
  const args = ["serve", "--stdio", "--hostname", "127.0.0.1", "--port", "0"];
  const host = session.start(args, { cwd: session.folder.path, env });
  const { value: first } = await host.events[Symbol.asyncIterator]().next();
  if (!first) await host.succeeded();
  const url = String(first?.url);
  const headers = {
    authorization: `Basic ${btoa(`opencode:${password}`)}`,
    "content-type": "application/json",
    "x-opencode-directory": encodeURIComponent(session.launch.cwd),
  };

  async function request(method: string, path: string, body?: Fields): Promise<Response> {
    const init = { method, headers, ...(body && { body: JSON.stringify(body) }) };
    const response = await fetch(new URL(`/api/${path}`, url), init);
    if (response.ok) return response;
    throw PersonaError.of("host-failed", `OpenCode failed. ${await response.text()}`);
  }

  // The first request makes it load the plugins, and it lists them once all have been tried.
  let plugins: unknown[] = [];
  for (const end = Date.now() + LOAD_MS; plugins.length === 0 && Date.now() < end; ) {
    await setTimeout(POLL_MS);
    ({ data: plugins } = (await (await request("GET", "plugin")).json()) as { data: unknown[] });
  }
  if (!isLive) {
    const message = `OpenCode did not load the plugin that checks its calls, so nothing was run. Look in its config for an entry that removes or blocks plugins.`;
    throw PersonaError.of("hook-not-loaded", message);
  }
  return { url, env, state, request };
}
