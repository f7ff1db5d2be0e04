import { PersonaError } from "@personakit/core";
import type { Fields, HostSession } from "@personakit/host-kit";
import { createMessageConnection, ResponseError } from "vscode-jsonrpc/node";
import { hostEnvironment, SECRET_VARIABLES } from "./environment.js";
import { PROGRAM } from "./program.js";

/** Sends Copilot a request. */
export type Request = <Result = Fields>(method: string, params?: Fields) => Promise<Result>;

/** Something that happened in a session. `agentId` marks a subagent's. */
export interface SessionEvent {
  readonly type: string;
  readonly agentId?: string;
  readonly data: Fields;
}

/** A headless Copilot, reached by the JSON-RPC protocol of its SDK. */
export interface Connection {
  readonly request: Request;
  /** Rejects when Copilot ends. */
  readonly ended: Promise<never>;
  onHook(answer: (type: string, input: Fields) => Promise<Fields | undefined>): void;
  onEvent(listener: (event: SessionEvent) => void): void;
  stop(): Promise<void>;
}

const OLDEST = "1.0.102";
const FLAGS = [
  ..."--headless --stdio --no-auto-update --no-remote-export".split(" "),
  // Those servers would act with the user's login, whatever the persona's scopes.
  "--disable-builtin-mcps",
  `--secret-env-vars=${SECRET_VARIABLES.join(",")}`,
];

const failed = (message: string): PersonaError =>
  PersonaError.of("host-failed", `${PROGRAM.title} failed: ${message}`);

/** Starts Copilot. It throws if that is too old. */
export async function connect(session: HostSession): Promise<Connection> {
  const host = session.start(FLAGS, { env: hostEnvironment(session), raw: true });
  const rpc = createMessageConnection(host.stdout, host.stdin);
  const ended = host
    .succeeded()
    .then(() => Promise.reject(failed("It ended before it had answered.")));
  ended.catch(() => rpc.dispose());
  rpc.listen();

  const request: Request = async (method, params = {}) => {
    try {
      return await rpc.sendRequest(method, params);
    } catch (error) {
      // Any other error means that Copilot is going, and its last words say why.
      const isAnswer =
        error instanceof ResponseError && (error.code < -32099 || error.code > -32096);
      if (isAnswer) throw failed(error.message);
      return ended;
    }
  };
  const { version } = await request<{ version: string }>("status.get");
  if (version.localeCompare(OLDEST, "en", { numeric: true }) < 0) {
    const cure = `Update it with: npm install --global ${PROGRAM.npmPackage}@latest`;
    const message = `${PROGRAM.title} ${version} is too old: ${OLDEST} or later is needed. ${cure}`;
    throw PersonaError.of("copilot-too-old", message);
  }
  await request("connect");
  return {
    ...{ request, ended, stop: host.stop },
    onHook: (answer) =>
      void rpc.onRequest("hooks.invoke", async ({ hookType, input }) => ({
        output: await answer(hookType, input),
      })),
    onEvent: (listener) => void rpc.onNotification("session.event", ({ event }) => listener(event)),
  };
}
