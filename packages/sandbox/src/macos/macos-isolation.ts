import { rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import { foldersAbove, statOf } from "../files/paths.js";
import { outermost, WriteMounts } from "../files/project-mounts.js";
import { StandIns } from "../files/stand-ins.js";
import { Sweeper } from "../files/sweep.js";
import type { Command, Isolation, IsolationContext, Wrapped } from "../isolation.js";
import type { Mount } from "../mount.js";
import { writableUnder } from "../mount.js";
import { createProxy, proxyVariables } from "../network/proxy.js";
import { noIsolation } from "../no-isolation.js";
import { SANDBOX_EXEC } from "./availability.js";
import { baseProfile } from "./base-profile.js";
import { listSockets, portsOf, servedPorts } from "./network.js";
import { missingOutput, namedLocks, placesOf, systemPlaces } from "./places.js";
import { Processes } from "./processes.js";
import { type Place, type Ports, writeProfile } from "./profile.js";

/**
 * Runs inside the sandbox, and takes the folder and the variables from descriptor 4. So no variable
 * reaches a process outside, and none is on a command line, unless bash cannot set its name.
 */
const ENTER = `IFS= read -r -d '' pk_entry <&4 && cd -- "$pk_entry" || exit 126
unset OLDPWD
while IFS= read -r -d '' pk_entry <&4; do
  export -- "$pk_entry" 2>/dev/null || pk_odd[\${#pk_odd[@]}]=$pk_entry
done
exec \${pk_odd[0]+/usr/bin/env} "\${pk_odd[@]}" "$@" 4<&-`;

/** Runs each command under a Seatbelt profile of its own. */
export class MacosIsolation implements Isolation {
  readonly #context: IsolationContext;
  readonly #base: string;
  readonly #listSockets: () => string;
  readonly #loopback = noIsolation();
  readonly #sweeper: Sweeper;
  readonly #standIns: StandIns;
  readonly #writeMounts: WriteMounts;
  readonly #system: readonly Place[];
  readonly #processes: Processes;
  readonly #ownPorts: number[] = [];
  #proxyPort: number | undefined;
  #served: readonly number[] = [];
  #hidden = new Set<string>();
  #running = 0;
  /** What each command that may still have a process can write. */
  #views: (readonly Mount[])[] = [];

  private constructor(context: IsolationContext, base: string, sockets: () => string) {
    const { policy, files, folder } = context;
    this.#context = context;
    this.#base = base;
    this.#listSockets = sockets;
    this.#sweeper = new Sweeper(files, folder.aside);
    this.#standIns = new StandIns(policy, folder.subfolder("stand-ins"), files.repository);
    this.#writeMounts = new WriteMounts(files);
    this.#system = systemPlaces(context);
    files.refresh();
    this.#processes = new Processes();
  }

  static async start(context: IsolationContext, sockets = listSockets): Promise<MacosIsolation> {
    const { network, env, report } = context;
    const isolation = new MacosIsolation(context, await baseProfile(), sockets);
    if (network.isLimited)
      isolation.#proxyPort = await isolation.listen(createProxy(network, env, report));
    return isolation;
  }

  async listen(onConnection: (socket: Socket) => void): Promise<number> {
    const port = await this.#loopback.listen(onConnection);
    this.#ownPorts.push(port);
    return port;
  }

  hides(path: string): boolean {
    return this.#hidden.has(path);
  }

  expect(path: string): void {
    this.#sweeper.expect(path);
  }

  async wrap(command: Command): Promise<Wrapped> {
    const { files, folder, temp, shared } = this.#context;
    this.#sweep();
    const { mounts: covers, hidden } = this.#standIns.cover(outermost(files, "hiddenBy"));
    this.#hidden = new Set(hidden.map(({ path }) => path));
    const writes = this.#writes();
    const npmrc = covers.find(({ path }) => path === realPath(join(files.home, ".npmrc")))?.source;
    const given = [...shared, ...command.mounts];
    const profile = writeProfile(this.#base, {
      places: [
        ...this.#system,
        ...placesOf(writes, ({ path, kind }) => kind === "writable" && isWithin(files.root, path)),
        ...placesOf(given, () => true),
        ...(npmrc ? [{ path: npmrc, access: "read" } as const] : []),
      ],
      hidden: [...this.#hidden],
      pinned: this.#pinned(writes, given),
      ports: this.#ports(),
    });
    const env = {
      // npm needs the registry's address, which the stand-in has without the token.
      ...(npmrc && { NPM_CONFIG_USERCONFIG: npmrc }),
      ...command.env,
      ...(this.#proxyPort && proxyVariables(this.#proxyPort)),
      ...this.#processes.env,
      TMPDIR: temp.folder,
    };
    const variables = Object.entries(env).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${value}`,
    );
    const [profileFile, argsFile] = [folder.newPath("profile"), folder.newPath("arguments")];
    writeFileSync(profileFile, profile);
    // Seatbelt checks the path of a file when it is opened, which for this one is outside.
    writeFileSync(argsFile, `${[command.cwd, ...variables].join("\0")}\0`);

    this.#running++;
    this.#views.push(writes);
    return {
      argv: [
        SANDBOX_EXEC,
        "-f",
        profileFile,
        "/bin/bash",
        "--norc",
        "-pc",
        ENTER,
        "sandbox",
        ...command.argv,
      ],
      env: {},
      argsFile,
      finish: async () => {
        this.#running--;
        for (const file of [profileFile, argsFile]) rmSync(file, { force: true });
        this.#sweep();
      },
    };
  }

  async close(): Promise<void> {
    await this.#processes.end();
    await this.#loopback.close();
    if (this.#views.length > 0) this.#sweep();
  }

  /** What Linux would mount where it has no layer, and the paths that only a profile can cover. */
  #writes(): Mount[] {
    const { files } = this.#context;
    const lockedLinks = [...files.marks.values()]
      .filter(({ kind, lockedBy }) => kind === "link" && lockedBy)
      .map(({ path }) => path);
    const locked = outermost(files, "lockedBy");
    const locks = [...locked.map(({ path }) => path), ...lockedLinks, ...namedLocks(files)];
    const output = missingOutput(files).filter(
      (path) => !locks.some((lock) => isWithin(lock, path)),
    );
    return [
      ...this.#writeMounts.list(locked, undefined).filter(({ path }) => !locks.includes(path)),
      ...output.map((path): Mount => ({ path, kind: "writable" })),
      ...[...new Set(locks)].map((path): Mount => ({ path, kind: "read-only" })),
    ];
  }

  /** Also the folders that we use from outside, in whose place a program could put a link. */
  #pinned(writes: readonly Mount[], given: readonly Mount[]): string[] {
    const { files, temp } = this.#context;
    const locked = writes.flatMap(({ path, kind }) => (kind === "read-only" ? path : []));
    const ours = [
      files.root,
      temp.folder,
      ...files.writableOutside,
      ...given.map(({ path }) => path),
    ];
    const above = [...locked, ...this.#hidden].filter(statOf).flatMap(foldersAbove);
    return [...new Set([...above, ...ours.filter((path) => statOf(path)?.isDirectory())])];
  }

  #ports(): Ports | undefined {
    if (!this.#proxyPort) return undefined;
    // While the run has a process, a new server could be its own.
    if (this.#views.length === 0) this.#served = servedPorts(this.#listSockets());
    const open = [...this.#ownPorts, ...this.#context.network.localPorts];
    return portsOf(this.#served, this.#proxyPort, open);
  }

  /** Deals with what commands have written since the last time, those in the background too. */
  #sweep(): void {
    const views = this.#views;
    // Asked first: a process that ends after this could still write.
    const isOver = this.#running === 0 && (views.length === 0 || !this.#processes.exist);
    const scope = {
      canWrite: (path: string) =>
        views.some((mounts) => writableUnder(mounts)(path) && !isLockedIn(mounts, path)),
      wasIdleAt: () => false,
    };
    this.#sweeper.sweep(views.length > 0 ? scope : undefined).forEach(this.#context.report);
    if (isOver) this.#views = [];
  }
}

/** No program could have made it, not even by renaming a folder into place, so it is the user's. */
const isLockedIn = (mounts: readonly Mount[], path: string): boolean =>
  mounts.some((mount) => mount.path === path && mount.kind === "read-only") &&
  mounts.some((mount) => mount.kind === "writable" && mount.path === foldersAbove(path)[0]);
