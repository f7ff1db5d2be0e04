import { randomBytes } from "node:crypto";
import { closeSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { LIMITS, PersonaError } from "@personakit/core";
import { isProgram, quoteWord } from "@personakit/core/internal";
import { formatBlocks } from "./block.js";
import type { Prepared } from "./commands.js";
import { EXPLAINED_BYTES } from "./explain-output.js";
import type { Command } from "./isolation.js";

/** A program that a host can take for bash. */
export interface HostShell {
  readonly path: string;
  /** Resolves once each command that has ended has been dealt with. */
  close(): Promise<void>;
}

/** The `env` of older macOS has no `-0`. With `-T`, no variable makes Perl load code. */
const PRINT_ENV = String.raw`{ /usr/bin/env -0 2>/dev/null || /usr/bin/perl -T -e 'print "$_=$ENV{$_}\0" for keys %ENV'; }`;

/**
 * It sends this process the key, its process id, whether it has a terminal, its folder, arguments
 * and environment, each ended by NUL, and gets the line that starts the command. After the command
 * it sends the status, and gets the notes for the model. With no answer, nothing runs.
 */
const scriptOf = (bash: string, portFile: string, key: string): string => `#!${bash} -p
for try in {1..500}; do read -r port < ${quoteWord(portFile)} && break; /bin/sleep 0.01; done
exec 3<>"/dev/tcp/127.0.0.1/$port" || exit 126
{ : </dev/tty; } 2>/dev/null && terminal=1 || terminal=0
{ printf '%s\\0' ${key} $$ $terminal "$PWD" $# "$@" && ${PRINT_ENV} && printf '\\0'; } >&3
IFS= read -r -d '' line <&3 || exit 126
(eval "$line") 3<&-
status=$?
printf '%s\\0' $status >&3
IFS= read -r -d '' line <&3 && printf %s "$line" >&2
exit $status
`;

/** Writes a `bash` into `folder` that runs the real one, with the same arguments, as `prepare` says. */
export function openHostShell(
  folder: string,
  bash: string,
  prepare: (command: Omit<Command, "mounts">) => Promise<Prepared>,
  takesNoInput?: (args: readonly string[]) => boolean,
): HostShell {
  const key = randomBytes(16).toString("hex");
  const open = new Map<Socket, Promise<void>>();
  const server = createServer().unref();
  server.on("connection", (socket) => {
    // The host may kill a command at any time.
    socket.setNoDelay().on("error", () => socket.destroy());
    const served = serve(socket, key, bash, prepare, takesNoInput)
      .catch(
        (error) =>
          void socket.write(`echo ${quoteWord(`Sandbox: ${error.message}`)} >&2; exit 126\0`),
      )
      .finally(() => open.delete(socket.end()));
    open.set(socket, served);
  });
  const path = join(folder, "bash");
  const portFile = join(folder, "port");
  // A command may start before the server listens, and then waits for this to be filled.
  writeFileSync(portFile, "");
  writeFileSync(path, scriptOf(bash, portFile, key), { mode: 0o700 });
  // A host that cannot run its shell picks another.
  if (!isProgram(path)) {
    const message = `Programs cannot run from ${folder}. Set TMPDIR to a folder that is not mounted noexec.`;
    throw PersonaError.of("sandbox-failed", message);
  }
  server.listen(0, "127.0.0.1", () =>
    writeFileSync(portFile, `${(server.address() as AddressInfo).port}\n`),
  );
  return {
    path,
    async close() {
      server.close();
      for (const socket of open.keys()) socket.destroy();
      await Promise.all(open.values());
    },
  };
}

async function serve(
  socket: Socket,
  key: string,
  bash: string,
  prepare: Parameters<typeof openHostShell>[2],
  takesNoInput: Parameters<typeof openHostShell>[3],
): Promise<void> {
  const fields = fieldsOf(socket);
  const next = async (): Promise<string | undefined> => (await fields.next()).value;
  if ((await next()) !== key) return;
  const [pid, terminal, cwd = "/", count] = [
    await next(),
    await next(),
    await next(),
    await next(),
  ];
  const argv = [bash];
  while (argv.length <= Number(count)) argv.push((await next()) ?? "");
  const env: Record<string, string> = {};
  for (let entry = await next(); entry; entry = await next())
    env[entry.slice(0, entry.indexOf("="))] = entry.slice(entry.indexOf("=") + 1);

  // A host that takes the output through a pipe can name a file with a copy.
  const { PERSONAKIT_ERRORS: errors = `/proc/${Number(pid)}/fd/2` } = env;
  const prepared = await prepare({ argv, cwd, env, hasTerminal: terminal === "1" });
  const input = takesNoInput?.(argv.slice(1)) ? " </dev/null" : "";
  socket.write(`${lineOf(prepared, argv, env)}${input}\0`);
  const status = await next();
  const blocks = await prepared.finish(status === undefined ? "" : endOf(errors), status !== "0");
  socket.write(`${formatBlocks(blocks)}\0`);
}

/** The script still has the arguments, and bash reads a socket one byte at a time. */
function lineOf(
  { argv, env, argsFile }: Prepared,
  given: readonly string[],
  had: Record<string, string>,
): string {
  const endsAlike = given
    .slice(1)
    .every((word, at) => word === argv[argv.length - given.length + 1 + at]);
  const words = endsAlike
    ? [...argv.slice(0, argv.length - given.length + 1).map(quoteWord), '"$@"']
    : argv.map(quoteWord);
  const start = `${words.join(" ")}${argsFile ? ` 4<${quoteWord(argsFile)}` : ""}`;
  if (Object.keys(env).length === 0) return `exec -c ${start}`;
  // Bash cannot unset a name such as `npm_config_//host/:_authToken`.
  const removed = Object.keys(had).filter((name) => env[name] === undefined);
  const changed = Object.entries(env).filter(
    ([name, value]) => value !== undefined && value !== had[name],
  );
  const exports = changed
    .map(([name, value]) => `export ${quoteWord(`${name}=${value}`)}; `)
    .join("");
  return `${exports}exec /usr/bin/env ${removed.map((name) => `-u ${quoteWord(name)} `).join("")}${start}`;
}

async function* fieldsOf(socket: Socket): AsyncGenerator<string, undefined> {
  let rest = "";
  try {
    for await (const chunk of socket.setEncoding("utf8").iterator({ destroyOnReturn: false })) {
      if (socket.bytesRead > LIMITS.mcpMessageBytes) break;
      const parts = (rest + chunk).split("\0");
      rest = parts.pop() ?? "";
      yield* parts;
    }
  } catch {
    // The host has killed the command.
  }
}

/** The end of a command's output, where the host sends that to a file, as Claude Code does. */
function endOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return "";
  const tail = Buffer.alloc(Math.min(stats.size, EXPLAINED_BYTES));
  const file = openSync(path, "r");
  try {
    return tail.toString("utf8", 0, readSync(file, tail, 0, tail.length, stats.size - tail.length));
  } finally {
    closeSync(file);
  }
}
