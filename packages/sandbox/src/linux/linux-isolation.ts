import { rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { PersonaError } from "@personakit/core";
import { isWithin } from "@personakit/core/internal";
import { statOf } from "../files/paths.js";
import { needsLayer, outermost, WriteMounts } from "../files/project-mounts.js";
import { StandIns } from "../files/stand-ins.js";
import { Sweeper } from "../files/sweep.js";
import type { Command, Isolation, IsolationContext, Wrapped } from "../isolation.js";
import type { Mount } from "../mount.js";
import { writableUnder } from "../mount.js";
import { Activity } from "./activity.js";
import type { Programs } from "./availability.js";
import { mountBorrowed } from "./borrowed-mounts.js";
import { bubblewrapArguments } from "./bubblewrap-arguments.js";
import { Holder } from "./holder.js";
import { Layer } from "./layer.js";
import { type Bridges, openBridges } from "./network.js";
import { canOverlay, Overlay } from "./overlay.js";
import { type SystemMounts, systemMounts } from "./system-mounts.js";

/** Runs each command in a fresh bubblewrap, inside the namespaces of one holder. */
export class LinuxIsolation implements Isolation {
  readonly #context: IsolationContext;
  readonly #programs: Programs;
  readonly #holder: Holder;
  readonly #bridges: Promise<Bridges>;
  readonly #activity: Activity;
  readonly #sweeper: Sweeper;
  readonly #standIns: StandIns;
  readonly #writeMounts: WriteMounts;
  readonly #system: SystemMounts;
  #onLocal = (socket: Socket): void => void socket.destroy();
  #hidden = new Set<string>();
  #running = 0;
  /** What each command that may still have a process can write in place, and their layers. */
  #views: ((path: string) => boolean)[] = [];
  readonly #layers: Layer[] = [];
  readonly #removals = new Set<Promise<void>>();
  #spare: Promise<Overlay | undefined> | undefined;
  #isClosed = false;

  private constructor(context: IsolationContext, programs: Programs, holder: Holder) {
    const { policy, files, folder } = context;
    this.#context = context;
    this.#programs = programs;
    this.#holder = holder;
    this.#bridges = openBridges(holder, context, (socket) => this.#onLocal(socket));
    // Its failure is thrown to whoever waits for it.
    this.#bridges.catch(() => {});
    this.#activity = new Activity(holder.view("/proc"));
    this.#sweeper = new Sweeper(files, folder.aside);
    this.#standIns = new StandIns(policy, folder.subfolder("stand-ins"), files.repository);
    this.#writeMounts = new WriteMounts(files);
    this.#system = systemMounts(context);
  }

  static async start(context: IsolationContext, programs: Programs): Promise<LinuxIsolation> {
    const starting = Holder.start(
      programs,
      context.network.isLimited,
      context.folder.newPath("holder"),
    );
    // The first look at the files takes as long as the holder's start, so the two overlap.
    const looking = Promise.resolve().then(() => context.files.refresh());
    const [holder] = await Promise.all([starting, looking.catch(() => {})]);
    try {
      await looking;
      await mountBorrowed(holder, context.borrowed, context.files.rules);
      return new LinuxIsolation(context, programs, holder);
    } catch (error) {
      await holder.close();
      throw error;
    }
  }

  async listen(onConnection: (socket: Socket) => void): Promise<number> {
    this.#onLocal = onConnection;
    return (await this.#bridges).localPort;
  }

  hides(path: string): boolean {
    return this.#hidden.has(path);
  }

  expect(path: string): void {
    this.#sweeper.expect(path);
  }

  async wrap(command: Command): Promise<Wrapped> {
    const { files, folder } = this.#context;
    const borrowed = this.#context.borrowed?.folders ?? [];
    const bridges = await this.#bridges;
    if (this.#holder.isGone)
      throw PersonaError.of("sandbox-failed", "The sandbox has ended. Start the run again.");
    this.#sweep();
    const locked = outermost(files, "lockedBy");
    const { mounts: covers, hidden } = this.#standIns.cover(outermost(files, "hiddenBy"));
    this.#hidden = new Set(hidden.map(({ path }) => path));
    const layer = needsLayer(files, locked) ? await this.#newLayer() : undefined;
    const writes = this.#writeMounts.list(locked, layer?.overlay.source);
    const isSeen = ({ path }: Mount) => this.#context.temp.outside(path) === path;
    const isNeeded = (mount: Mount) =>
      mount.kind !== "read-only" ||
      mount.path === files.root ||
      writes.some((other) => other.kind === "writable" && isWithin(other.path, mount.path)) ||
      mount.path === files.repository.commonDir;
    const mounts = [
      ...this.#system.mounts,
      ...bridges.mounts,
      // A layer does not show what is mounted in the project.
      ...(layer ? borrowed : []).map(({ path }): Mount => ({ path, kind: "read-only" })),
      ...writes.filter(isNeeded),
      ...command.mounts,
      ...covers.filter(isSeen),
    ];
    const canWrite = writableUnder(mounts);
    // First, so that a socket that the persona passes on stays open.
    mounts.unshift(
      ...this.#system.sockets.cover((path) => canWrite(path) || isWithin(files.root, path)),
    );
    const fixed = [...writes, ...covers].map(({ path }) => path);
    const links = [...files.marks.values()]
      .filter(({ kind }) => kind === "link")
      .map(({ path }) => path);
    // As root, tar would try to give files to users that do not exist inside.
    const asRoot = process.getuid?.() === 0 && { TAR_OPTIONS: "--no-same-owner" };
    const env = { ...asRoot, ...command.env, ...bridges.env, TMPDIR: "/tmp" };
    const argsFile = folder.newPath("arguments");
    // Variables go in a file, since any user can read a command line.
    writeFileSync(
      argsFile,
      `${bubblewrapArguments({ ...command, env }, mounts, [...fixed, ...links]).join("\0")}\0`,
    );

    this.#running++;
    this.#views.push(canWrite);
    if (layer) this.#layers.push(layer);
    const isAbsent = (path: string) => canWrite(path) && !statOf(path);
    folder.watchAbsent(
      files.lockedByName.filter(isAbsent),
      [...files.aboveLocked.keys()].filter((path) => !files.marks.has(path) && canWrite(path)),
    );
    this.#activity.restart();
    return {
      argv: [
        ...this.#holder.enter("-p", layer?.overlay.flag ?? "-m"),
        this.#programs.bwrap,
        "--args",
        "4",
        "--",
        ...command.argv,
      ],
      env: {},
      argsFile,
      lostMountPoint(output) {
        const path = /^\s*bwrap: Can't [a-z ]+ (\/.*): /.exec(output)?.[1];
        return mounts.some((mount) => mount.path === path && !statOf(mount.path));
      },
      finish: async () => {
        this.#running--;
        rmSync(argsFile, { force: true });
        this.#sweep(false);
        this.#standIns.newlyRead().forEach(this.#context.report);
        if (layer) setImmediate(() => this.#prepareSpare());
      },
    };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#activity.sample();
    this.#activity.stop();
    await this.#holder.close();
    try {
      if (this.#views.length > 0) this.#sweep();
    } finally {
      this.#removeLayers();
      await Promise.all([...this.#removals, this.#spare?.then((overlay) => overlay?.remove())]);
    }
  }

  /** An overlay remembers what it has shown, so each command needs an unused one. */
  async #newLayer(): Promise<Layer | undefined> {
    const spare = this.#spare;
    this.#spare = undefined;
    const overlay = await (spare ?? this.#mountOverlay());
    return overlay && new Layer(overlay, this.#context);
  }

  #mountOverlay(): Promise<Overlay | undefined> {
    const { files, folder } = this.#context;
    if (!canOverlay(files.root)) return Promise.resolve(undefined);
    return Overlay.mount(this.#holder, this.#programs, files.root, folder.newPath("layer"));
  }

  /** Mounts the next command's overlay while nobody waits for it. */
  #prepareSpare(): void {
    if (!this.#isClosed) this.#spare ??= this.#mountOverlay().catch(() => undefined);
  }

  #removeLayers(): void {
    for (const { overlay } of this.#layers.splice(0)) {
      const removal = overlay.remove().finally(() => this.#removals.delete(removal));
      this.#removals.add(removal);
    }
  }

  /** Deals with what commands have written since the last time, those in the background too. */
  #sweep(inBackground = this.#running === 0): void {
    const { folder, report } = this.#context;
    const activity = this.#activity;
    const views = this.#views;
    // Asked first: a process that ends after this could still write.
    const isOver = this.#running === 0 && (views.length === 0 || !activity.hasProcesses);
    if (!isOver) activity.sample();
    for (const layer of this.#layers) layer.merge();
    const scope = {
      canWrite: (path: string) => views.some((canWrite) => canWrite(path)),
      wasIdleAt: (time: number) => activity.wasIdleAt(time),
      inBackground,
    };
    this.#sweeper.sweep(views.length > 0 ? scope : undefined).forEach(report);
    if (!isOver) {
      activity.restart();
      return;
    }
    activity.stop();
    folder.watchAbsent([]);
    this.#views = [];
    this.#removeLayers();
  }
}
