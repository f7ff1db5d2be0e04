import { PassThrough } from "node:stream";
import { PersonaError } from "@personakit/core";
import type { Fields, HostSession } from "@personakit/host-kit";

/** The version that the tests run. Earlier ones may run a call whose hook fails. */
const OLDEST = "0.177.4";

/** Codex, headless, as a JSON-RPC server. */
export interface AppServer {
  call<Result>(method: string, params?: Fields): Promise<Result>;
  /** Its notifications. The loop throws if Codex ends. */
  readonly notices: AsyncIterable<{ readonly method: string; readonly params: Fields }>;
  stop(): Promise<void>;
}

/** Starts Codex, and refuses one that is too old. */
export async function startAppServer(
  session: HostSession,
  flags: readonly string[],
  options: Parameters<HostSession["start"]>[1],
): Promise<AppServer> {
  const host = session.start([...flags, "app-server"], options);
  const send = (message: Fields) => host.stdin.write(`${JSON.stringify(message)}\n`);
  const waiting = new Map<unknown, (answer: Fields) => void>();
  const notices = new PassThrough({ objectMode: true });

  async function readToEnd(): Promise<never> {
    for await (const message of host.events) {
      const { id, method } = message;
      if (method === undefined) waiting.get(id)?.(message);
      else if (id === undefined) notices.write(message);
      else send({ id, error: { code: -32601, message: "Nobody is there to answer." } });
    }
    notices.end();
    await host.succeeded();
    throw PersonaError.of("host-failed", "Codex ended before it had answered.");
  }
  const ended = readToEnd();

  async function call<Result>(method: string, params: Fields = {}): Promise<Result> {
    const id = waiting.size;
    const answer = new Promise<Fields>((resolve) => waiting.set(id, resolve));
    send({ id, method, params });
    const { result, error } = await Promise.race([answer, ended]);
    if (!error) return result as Result;
    throw PersonaError.of("host-failed", `Codex refused ${method}: ${(error as Fields).message}`);
  }

  const { userAgent } = await call<{ userAgent: string }>("initialize", {
    clientInfo: { name: "personakit", version: "1" },
    capabilities: { experimentalApi: true },
  });
  const version = /\/([\d.]+)/.exec(userAgent)?.[1] ?? "0";
  if (version.localeCompare(OLDEST, "en", { numeric: true }) < 0) {
    const message = `Codex ${version} is too old: personas need ${OLDEST}. Update it with: npm install --global @openai/codex`;
    throw PersonaError.of("codex-too-old", message);
  }
  async function* untilEnded() {
    yield* notices;
    await ended;
  }
  return { call, notices: untilEnded(), stop: host.stop };
}
