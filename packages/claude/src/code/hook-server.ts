import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { LIMITS } from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";
import type { Fields } from "./wire.js";

/** A way from Claude Code's command hooks to this process, over loopback. */
interface Relay {
  /** A hook's command. It sends its event with `id`, and then runs `last`, which finds `$answer`. */
  command(bash: string, last: string, id?: string): string;
  /** For Claude Code's environment. In the hook's command, other users could read the key. */
  readonly env: Readonly<Record<string, string>>;
  close(): void;
}

/** Hooks that this process answers. */
export interface HookServer extends Omit<Relay, "command"> {
  /** The `hooks` setting that leads here. */
  readonly hooks: Readonly<Record<string, readonly unknown[]>>;
}

/** Gives the text of an answer. `signal` aborts once Claude Code has given up on it. */
type Answer = (input: Fields, id: string, signal: AbortSignal) => Promise<string>;

/** The hook is a line of bash, because Claude Code sends an HTTP hook through whatever proxy is in force. */
export async function openRelay(keyVariable: string, answer: Answer): Promise<Relay> {
  const key = randomBytes(32).toString("hex");
  const server = createServer((socket) => serve(socket.unref(), key, answer));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    command(bash, last, id = "") {
      const relay = [
        `exec 3<>/dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`,
        `{ printf %s "$${keyVariable}"${id}: && command -p cat && printf '\\0'; } >&3`,
        "IFS= read -r -d '' answer <&3",
        last,
      ].join(" && ");
      // With -p, bash takes no start-up file and no function from the environment.
      return `${quoteWord(bash)} --norc -pc ${quoteWord(relay)}`;
    },
    env: { [keyVariable]: key },
    close: () => void server.close(),
  };
}

/** Serves the hooks of an interactive Claude Code. Any failure blocks the call or the prompt. */
export async function serveHooks(
  bash: string,
  answer: (input: Fields) => unknown,
  moreEvents: readonly string[] = [],
): Promise<HookServer> {
  const relay = await openRelay("PERSONAKIT_HOOK_KEY", async (input) =>
    JSON.stringify(await answer(input)),
  );
  const command = `${relay.command(bash, `printf '%s\\n' "$answer"`)} || exit 2`;
  const all = [{ hooks: [{ type: "command", command, onFailure: "block" }] }];
  const events = ["PreToolUse", "UserPromptSubmit", ...moreEvents];
  return { ...relay, hooks: Object.fromEntries(events.map((event) => [event, all])) };
}

/** A request is the key, an id, a colon, one JSON event and a NUL. The answer ends with a NUL too. */
function serve(socket: Socket, key: string, answer: Answer): void {
  const chunks: Buffer[] = [];
  const gone = new AbortController();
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
