import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { LIMITS } from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";

/** A JSON object whose fields are not yet checked. */
export type Fields = Record<string, unknown>;

/** A way from a host's hooks to this process, over loopback. */
export interface Relay {
  readonly port: number;
  readonly key: string;
  /** A line of bash that sends its input with `id`, and then runs `last`, which finds `$answer`. */
  line(last: string, id?: string): string;
  /** That line as a hook's command. */
  command(bash: string, last: string, id?: string): string;
  /** The key, as the line finds it. In the hook's command, other users could read it. */
  readonly env: Readonly<Record<string, string>>;
  close(): void;
}

/** Gives the text of an answer. `signal` aborts once the host has given up on it. */
type Answer = (input: Fields, id: string, signal: AbortSignal) => Promise<string>;

/** The hook is a line of bash: it starts quickly, and no proxy setting can lead it elsewhere. */
export async function openRelay(keyVariable: string, answer: Answer): Promise<Relay> {
  const key = randomBytes(32).toString("hex");
  const server = createServer((socket) => serve(socket.unref(), key, answer));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const line: Relay["line"] = (last, id = "") =>
    [
      `exec 3<>/dev/tcp/127.0.0.1/${port}`,
      `{ printf %s "$${keyVariable}"${id}: && command -p cat && printf '\\0'; } >&3`,
      "IFS= read -r -d '' answer <&3",
      last,
    ].join(" && ");
  return {
    port,
    key,
    line,
    // With -p, bash takes no start-up file and no function from the environment.
    command: (bash, last, id) => `${quoteWord(bash)} --norc -pc ${quoteWord(line(last, id))}`,
    env: { [keyVariable]: key },
    close: () => void server.close(),
  };
}

/** A request is the key, an id, a colon, one JSON event and a NUL. The answer ends with a NUL too. */
function serve(socket: Socket, key: string, answer: Answer): void {
  const chunks: Buffer[] = [];
  const gone = new AbortController();
  socket.setNoDelay();
  socket.on("error", () => socket.destroy()).on("close", () => gone.abort());
  socket.on("data", async (chunk) => {
    chunks.push(chunk);
    if (socket.bytesRead > LIMITS.mcpMessageBytes) return void socket.destroy();
    if (chunk.at(-1) !== 0) return;
    const request = Buffer.concat(chunks).toString();
    try {
      if (!request.startsWith(key)) throw new Error("The key is wrong.");
      const colon = request.indexOf(":");
      const input = JSON.parse(request.slice(colon + 1, -1));
      socket.end(`${await answer(input, request.slice(key.length, colon), gone.signal)}\0`);
    } catch {
      socket.destroy();
    }
  });
}
