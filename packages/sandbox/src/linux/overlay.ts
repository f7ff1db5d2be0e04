import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  constants,
  copyFileSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { join } from "node:path";
import { statOf } from "../files/paths.js";
import type { Programs } from "./availability.js";
import type { Holder } from "./holder.js";

const PARTS = ["upper", "work", "merged"];

/** The run's folder may be on a file system that cannot hold an upper layer. Memory can. */
const MOUNT = `
layer() { mount -n -t overlay -o userxattr,lowerdir=lower,upperdir=upper,workdir=work overlay merged; }
cd "$1" && { layer || {
  mount -n -t tmpfs tmpfs "$1" && cd "$1" && mkdir ${PARTS.join(" ")} && ln -s "$2" lower && layer
}; } && echo && read -r line`;

/** An overlay cannot copy what belongs to a user or group that the sandbox does not have. */
export function canOverlay(folder: string): boolean {
  const { uid, gid } = statOf(folder) ?? {};
  return uid === process.getuid?.() && gid === process.getgid?.();
}

/**
 * An overlay on the project, in a mount namespace of its own. It lasts while its process waits, so
 * nothing has to unmount it, and no other command has it among its mounts.
 */
export class Overlay {
  /** Where it is mounted. */
  readonly source: string;
  /** The flag that makes `nsenter` join its namespace. */
  readonly flag: string;
  readonly #child: ChildProcess;
  readonly #folder: string;

  private constructor(child: ChildProcess, folder: string) {
    this.#child = child;
    this.#folder = folder;
    this.source = join(folder, "merged");
    this.flag = `--mount=/proc/${child.pid}/ns/mnt`;
  }

  /** Undefined where the kernel has no overlays for ordinary users. */
  static async mount(
    holder: Holder,
    { unshare }: Programs,
    root: string,
    folder: string,
  ): Promise<Overlay | undefined> {
    mkdirSync(folder);
    for (const part of PARTS) mkdirSync(join(folder, part));
    // The mount's options could not spell every path.
    symlinkSync(root, join(folder, "lower"));
    const script = ["/bin/sh", "-c", MOUNT, "overlay", folder, root];
    const [program = "", ...args] = [...holder.enter("-m"), unshare, "-m", ...script];
    const child = spawn(program, args, {
      cwd: "/",
      env: {},
      detached: true,
      stdio: ["pipe", "pipe", "ignore"],
    });
    const overlay = new Overlay(child, folder);
    const isMounted = await Promise.race([
      once(child.stdout, "data").then(() => true),
      once(child, "exit").then(() => false),
    ]);
    child.unref();
    for (const stream of [child.stdin, child.stdout]) (stream as unknown as Socket).unref();
    if (isMounted) return overlay;
    await overlay.remove();
    return undefined;
  }

  /** What has been written, or the whole view, for this process to read. */
  view(part: "upper" | "merged"): string {
    return `/proc/${this.#child.pid}/root${this.#folder}/${part}`;
  }

  /**
   * Copies out a file or link that has been written, given by its path from the project's root.
   * False if a program that still runs has removed it, or has put a link in the place of a folder
   * above it, which could lead this process to a hidden file.
   */
  copy(name: string, target: () => string): boolean {
    const source = this.view("upper") + name;
    let link: string | undefined;
    let file: number | undefined;
    try {
      if (lstatSync(source).isSymbolicLink()) link = readlinkSync(source);
      else file = openSync(source, constants.O_RDONLY | constants.O_NONBLOCK);
    } catch {
      return false;
    }
    if (link !== undefined) symlinkSync(link, target());
    if (file === undefined) return true;
    try {
      const opened = `/proc/self/fd/${file}`;
      const stats = fstatSync(file);
      if (!stats.isFile() || readlinkSync(opened) !== `${this.#folder}/upper${name}`) return false;
      const path = target();
      copyFileSync(opened, path, constants.COPYFILE_EXCL);
      utimesSync(path, stats.atimeMs / 1000, stats.mtimeMs / 1000);
      return true;
    } finally {
      closeSync(file);
    }
  }

  async remove(): Promise<void> {
    const child = this.#child;
    if (child.exitCode === null && child.signalCode === null) {
      child.ref();
      child.stdin?.destroy();
      await once(child, "exit");
    }
    // What a program has closed to us goes with the run's folder.
    await rm(this.#folder, { recursive: true }).catch(() => {});
  }
}
