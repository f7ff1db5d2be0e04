import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import type { Server, Socket } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { PersonaError } from "@personakit/core";
import { openHere } from "../network/open-here.js";
import type { Programs } from "./availability.js";

/** An address inside the sandbox's network. */
export interface Address {
  readonly host: string;
  readonly port: number;
}

const REAP_MS = 500;

/** Opens each address inside the network namespace, and hands the socket to its parent. Its input closes if the parent dies. */
const OPEN_SOCKETS = `
process.stdin.on("end", () => process.exit()).resume();
const open = (address) => new Promise((done) => {
  const server = require("node:net").createServer().on("error", () => process.send(0, done));
  server.listen(address, () => process.send(0, server, done));
});
(async () => { for (const address of JSON.parse(process.argv[1])) await open(address); process.exit(); })();`;

/**
 * One idle process that holds a run's user, process and network namespaces, so that a server of one
 * command is there for the next. It is process 1 inside, so all the others end with it.
 */
export class Holder {
  /** The holder's process id, outside. */
  readonly pid: number;
  readonly #nsenter: string;
  readonly #child: ChildProcess;
  readonly #servers: Server[] = [];
  readonly #sockets = new Set<Socket>();
  readonly #ownNetwork: boolean;

  private constructor(child: ChildProcess, pid: number, programs: Programs, ownNetwork: boolean) {
    this.#child = child;
    this.#ownNetwork = ownNetwork;
    this.pid = pid;
    this.#nsenter = programs.nsenter;
  }

  /** `infoFile` is a new file of the run's. */
  static async start(programs: Programs, ownNetwork: boolean, infoFile: string): Promise<Holder> {
    const args = [
      // Only user 0 keeps its rights across exec, and each command's bubblewrap needs them.
      ..."--unshare-user --uid 0 --gid 0 --unshare-pid --unshare-ipc --as-pid-1 --dev-bind / / --proc /proc --info-fd 3".split(
        " ",
      ),
      ...(ownNetwork ? ["--unshare-net"] : []),
      // Its input closes however this process ends. Bash also reaps the orphans.
      ...[programs.bash, "--norc", "-c", "echo; read"],
    ];
    // Had this process died, writing to a pipe would kill bubblewrap and leave its child waiting for ever.
    const info = openSync(infoFile, "wx");
    const child = spawn(programs.bwrap, args, {
      cwd: "/",
      env: {},
      detached: true,
      stdio: ["pipe", "pipe", "pipe", info],
    }) as ChildProcessWithoutNullStreams;
    closeSync(info);
    const failed = Promise.all([text(child.stderr), once(child, "exit")]).then(([said]) => {
      throw PersonaError.of("sandbox-failed", `The sandbox did not start: ${said.trim()}`);
    });
    await Promise.race([once(child.stdout, "data"), failed]);
    child.unref();
    for (const stream of [child.stdin, child.stdout, child.stderr])
      (stream as unknown as Socket).unref();
    return new Holder(
      child,
      JSON.parse(readFileSync(infoFile, "utf8"))["child-pid"],
      programs,
      ownNetwork,
    );
  }

  /** Whether it has ended, so that its id may be another process's. */
  get isGone(): boolean {
    return this.#child.exitCode !== null || this.#child.signalCode !== null;
  }

  /** The words that start a program in some of the namespaces, given as flags, with every right there. */
  enter(...flags: string[]): string[] {
    const network = this.#ownNetwork ? ["-n"] : [];
    return [
      this.#nsenter,
      `--target=${this.pid}`,
      "--preserve-credentials",
      "-U",
      ...network,
      ...flags,
    ];
  }

  /** A path as the holder's own mounts show it. */
  view(path: string): string {
    return `/proc/${this.pid}/root${path}`;
  }

  /** Listens, in this process, at addresses of the sandbox's network. One that cannot be had gives undefined. */
  async listen(
    routes: readonly (Address & { serve(socket: Socket): void })[],
  ): Promise<(number | undefined)[]> {
    const addresses = routes.map(({ host, port }) => ({ host, port }));
    const servers = await (this.#ownNetwork
      ? this.#openInside(addresses)
      : Promise.all(addresses.map(openHere)));
    return servers.map((server, at) => {
      if (!server) return undefined;
      this.#servers.push(server.unref());
      // A client may end its half and still wait for the answer.
      Object.assign(server, { allowHalfOpen: true }).on("connection", (socket) => {
        this.#sockets.add(socket.once("close", () => this.#sockets.delete(socket)));
        routes[at]?.serve(socket);
      });
      return (server.address() as { port: number }).port;
    });
  }

  async #openInside(addresses: readonly Address[]): Promise<(Server | undefined)[]> {
    const [program = "", ...enter] = this.enter();
    const args = [...enter, process.execPath, "-e", OPEN_SOCKETS, JSON.stringify(addresses)];
    const child = spawn(program, args, {
      cwd: "/",
      env: {},
      stdio: ["pipe", "ignore", "ignore", "ipc"],
    });
    const servers: (Server | undefined)[] = [];
    await new Promise((resolve, reject) => {
      child.on(
        "message",
        (_, server) =>
          servers.push(server as Server | undefined) === addresses.length && resolve(0),
      );
      child
        .on("error", reject)
        .on("close", () =>
          reject(PersonaError.of("sandbox-failed", "The sandbox's network did not start.")),
        );
    });
    return servers;
  }

  /** Ends every process in the namespaces, and waits for that. */
  async close(): Promise<void> {
    for (const server of this.#servers) server.close();
    for (const socket of this.#sockets) socket.destroy();
    if (this.isGone) return;
    this.#child.stdin?.end();
    // All are killed at once. The holder then waits until the machine's process 1 has reaped any
    // command that lost its parent, and in a container that may be never.
    const waited = new AbortController();
    const { signal } = waited;
    await Promise.race([once(this.#child, "exit"), setTimeout(REAP_MS, 0, { signal })]);
    waited.abort();
  }
}
