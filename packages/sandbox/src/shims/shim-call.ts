import type { Socket } from "node:net";
import { quoteWord } from "@personakit/core/internal";

/** What a shim's shell printed, and how it ended. It comes from the sandbox, so it may be a lie. */
export interface Output {
  readonly ok: boolean;
  readonly text: string;
}

/** A program that is waiting in its shim. */
export interface ShimCall {
  /** The program's name, then its arguments. */
  readonly words: readonly string[];
  /** The folder that it was started in. */
  readonly cwd: string;
  /** Names the approval that the command was started with. */
  readonly approval: string;
  /** The subcommand of the git that started it directly, if one did. */
  readonly parent: string;
  /** Runs shell text in the shim, so inside the sandbox, with no input, and collects its output. */
  query(script: string): Promise<Output>;
  /** Runs shell text in the shim, with the program's own input and output. */
  run(script: string): Promise<boolean>;
}

/** Decides a call. It resolves to the last shell text for the shim, which then starts the program. */
export type Answer = (call: ShimCall) => Promise<string>;

/** High enough that no script uses it, and below macOS's default limit of 256. */
const CONNECTION = 219;
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;

/** Words as shell text. */
export const quoteWords = (words: readonly string[]): string => words.map(quoteWord).join(" ");

/** Shell text that prints a message and fails. */
export const fail = (message: string): string =>
  `printf '%s\\n' ${quoteWord(message.replaceAll("\0", ""))} >&2; exit 1`;

/**
 * The shim's side: a bash function that sends the call and runs each answer. Only builtins of
 * bash 3.2 are used. Unless the last answer arrives, the program does not start.
 */
export function askFunction(port: number, key: string): string {
  return `pk_end() { printf '\\0%s\\0' "${key}$(($1 != 0))" >&${CONNECTION}; }
pk_ask() {
  pk_done=
  if { exec ${CONNECTION}<>/dev/tcp/127.0.0.1/${port}; } 2>/dev/null; then
    printf '%s\\0' ${key} "$PERSONAKIT_APPROVAL" "$pk_parent" "$PWD" "$pk_name" "$@" "${key}0" >&${CONNECTION}
    while [[ ! $pk_done ]] && IFS= read -r -d '' -u ${CONNECTION} pk_step; do eval "$pk_step"; done
  fi
  [[ $pk_done ]] && return
  echo "$pk_name: not started, because the persona's run did not answer." >&2
  exit 126
}`;
}

/** Our side of one connection. Each message ends with the key and a status, between NULs. */
export function serveShim(socket: Socket, key: string, answer: Answer): void {
  const start = Buffer.from(`${key}\0`);
  const endLength = key.length + 3;
  let chunks: Buffer[] = [];
  let size = 0;
  let tail = Buffer.alloc(0);
  let waiting: { resolve(output: Output): void; reject(error: Error): void } | undefined;

  const send = (script: string) =>
    new Promise<Output>((resolve, reject) => {
      waiting = { resolve, reject };
      if (socket.destroyed) reject(new Error("the program has ended"));
      else socket.write(`${script.replaceAll("\0", "")}\0`);
    });

  async function begin({ text }: Output): Promise<void> {
    const [, approval = "", parent = "", cwd = "", ...words] = text.split("\0");
    const last = await answer({
      words,
      cwd,
      approval,
      parent,
      query: (script) => send(`{ ${script}\n} </dev/null >&${CONNECTION} 2>/dev/null; pk_end $?`),
      run: async (script) => (await send(`{ ${script}\n} ${CONNECTION}>&-; pk_end $?`)).ok,
    }).catch((error: Error) => fail(`${words[0]}: the call cannot be checked: ${error.message}.`));
    socket.end(`pk_done=1; exec ${CONNECTION}>&-; ${last}\0`);
  }

  let isFirst = true;
  socket.setNoDelay(true);
  socket.on("error", () => {});
  socket.on("close", () => waiting?.reject(new Error("the program has ended")));
  socket.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    const isStranger =
      isFirst &&
      size >= start.length &&
      size - chunk.length < start.length &&
      !Buffer.concat(chunks, start.length).equals(start);
    if (isStranger || size > MAX_MESSAGE_BYTES || socket.writableEnded)
      return void socket.destroy();
    tail = Buffer.concat([tail, chunk.subarray(-endLength)]).subarray(-endLength);
    const end = tail.toString("latin1");
    // bash holds a second small write back until the first is acknowledged, which a reply does at once.
    if (!end.startsWith(`\0${key}`) || !end.endsWith("\0")) return void socket.write(" ");
    const text = Buffer.concat(chunks).toString("utf8", 0, size - endLength);
    const output = { ok: end.at(-2) === "0", text };
    [chunks, size, tail] = [[], 0, Buffer.alloc(0)];
    if (isFirst) void begin(output);
    else waiting?.resolve(output);
    isFirst = false;
  });
}
