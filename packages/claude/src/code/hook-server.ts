import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { LIMITS } from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";
import type { Fields } from "./wire.js";

const KEY_VARIABLE = "PERSONAKIT_HOOK_KEY";

/** Hooks that this process answers over loopback. */
export interface HookServer {
  /** The `hooks` setting that leads here. */
  readonly hooks: Fields;
  /** For Claude Code's environment. In the hook's command, other users could read the key. */
  readonly env: Readonly<Record<string, string>>;
  close(): void;
}

/**
 * Serves the hooks of an interactive Claude Code. Any failure blocks the call or the prompt. The
 * hook is a line of bash, because Claude Code sends an HTTP hook through whatever proxy is in force.
 */
export async function serveHooks(
  bash: string,
  answer: (input: Fields) => unknown,
  moreEvents: readonly string[] = [],
): Promise<HookServer> {
  const key = randomBytes(32).toString("hex");
  const server = createServer((socket) => serve(socket.unref(), key, answer));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const relay = [
    `exec 3<>/dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`,
    `{ printf %s "$${KEY_VARIABLE}" && command -p cat && printf '\\0'; } >&3`,
    "IFS= read -r answer <&3",
    `printf '%s\\n' "$answer"`,
  ].join(" && ");
  // With -p, bash takes no start-up file and no function from the environment.
  const command = `${quoteWord(bash)} --norc -pc ${quoteWord(relay)} || exit 2`;
  const all = [{ hooks: [{ type: "command", command, onFailure: "block" }] }];
  return {
    hooks: Object.fromEntries(
      ["PreToolUse", "UserPromptSubmit", ...moreEvents].map((event) => [event, all]),
    ),
    env: { [KEY_VARIABLE]: key },
    close: () => void server.close(),
  };
}

/** A request is the key, one JSON event and a NUL. The answer is one line. */
function serve(socket: Socket, key: string, answer: (input: Fields) => unknown): void {
  const chunks: Buffer[] = [];
  socket.on("error", () => socket.destroy());
  socket.on("data", (chunk) => {
    chunks.push(chunk);
    if (socket.bytesRead > LIMITS.mcpMessageBytes) return void socket.destroy();
    if (chunk.at(-1) !== 0) return;
    const request = Buffer.concat(chunks).toString();
    try {
      if (!request.startsWith(key)) throw new Error("The key is wrong.");
      socket.end(`${JSON.stringify(answer(JSON.parse(request.slice(key.length, -1))))}\n`);
    } catch {
      socket.destroy();
    }
  });
}
