import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { realPath } from "@personakit/core/internal";
import type { Mount } from "../mount.js";
import type { ShimContext } from "../shims/context.js";
import { readPlainFile } from "./plain-file.js";

interface Entry {
  readonly kind: "file" | "link" | "folder";
  readonly mode: number;
  readonly data: Buffer;
}

interface Copy {
  readonly source: string;
  readonly entries: ReadonlyMap<string, Entry>;
  /** Of the real folder, when it was copied. */
  readonly realStamp: string;
  /** Of the copy, when it was last found to be the same. */
  stamp: string;
}

/**
 * Tools such as husky write their hooks anew on every install. A locked folder that already has
 * hooks is therefore covered by a writable copy, which is dropped if it really changes.
 */
export class HookCopies {
  readonly #context: ShimContext;
  readonly #folders: readonly string[];
  readonly #copies = new Map<string, Copy>();
  #count = 0;

  constructor(context: ShimContext, folders: readonly string[]) {
    this.#context = context;
    // One that appears later may be a command's, and could turn into a link while we read it.
    this.#folders = folders.filter((path) => existsSync(path) && realPath(path) === path);
  }

  mounts(): Mount[] {
    return this.#folders.flatMap((path): Mount[] => {
      const realStamp = stampOf(path);
      if (this.#copies.get(path)?.realStamp !== realStamp) this.#copy(path, realStamp);
      const source = this.#copies.get(path)?.source;
      return source ? [{ path, kind: "writable", source }] : [];
    });
  }

  /** Reports the hooks that the command changed. The next command gets the real ones again. */
  finish(): void {
    const { whyLocked, report, policy } = this.#context;
    for (const [folder, copy] of this.#copies) {
      const stamp = stampOf(copy.source);
      if (stamp === copy.stamp) continue;
      copy.stamp = stamp;
      const now = readEntries(copy.source);
      for (const name of new Set([...copy.entries.keys(), ...now.keys()])) {
        if (isSame(copy.entries.get(name), now.get(name))) continue;
        this.#copies.delete(folder);
        const path = join(folder, name);
        const cause = whyLocked(path);
        report({
          call: { tool: "Write", input: { file_path: path } },
          decision: {
            verdict: "deny",
            rule: cause?.rule ?? null,
            reason: `A program changed ${relative(policy.root, path)}, and the change was not kept. ${cause?.reason}`,
            hint: cause?.hint ?? null,
          },
        });
      }
    }
  }

  #copy(folder: string, realStamp: string): void {
    const { whyLocked, whyHidden } = this.#context;
    this.#copies.delete(folder);
    if (realStamp === "" || realPath(folder) !== folder) return;
    const entries = readEntries(folder);
    const paths = [...entries.keys()].map((name) => join(folder, name));
    if (!paths.every((path) => whyLocked(path) && !whyHidden(path))) return;
    // Always a new folder: a command may have left links in the old one.
    const source = join(this.#context.folder, `hooks-${++this.#count}`);
    mkdirSync(source);
    for (const [name, { kind, mode, data }] of entries) {
      const path = join(source, name);
      if (kind === "folder") mkdirSync(path);
      else if (kind === "link") symlinkSync(data, path);
      else writeFileSync(path, data, { mode, flag: "wx" });
    }
    this.#copies.set(folder, { source, entries, realStamp, stamp: stampOf(source) });
  }
}

/** What a folder holds at any depth, parents first, without git's samples. Links are not followed. */
function walk(
  folder: string,
  prefix = "",
): { name: string; stats: NonNullable<ReturnType<typeof statsOf>> }[] {
  try {
    return readdirSync(join(folder, prefix))
      .filter((name) => !name.endsWith(".sample"))
      .flatMap((base) => {
        const name = join(prefix, base);
        const stats = statsOf(join(folder, name));
        return stats ? [{ name, stats }, ...(stats.isDirectory() ? walk(folder, name) : [])] : [];
      });
  } catch {
    return [];
  }
}

const statsOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

const stampOf = (folder: string): string =>
  walk(folder)
    .map(({ name, stats }) => `${name}\0${stats.ino} ${stats.size} ${stats.ctimeMs}`)
    .join("\0");

function readEntries(folder: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const { name, stats } of walk(folder)) {
    const path = join(folder, name);
    const kind = stats.isDirectory() ? "folder" : stats.isSymbolicLink() ? "link" : "file";
    const data = kind === "link" ? readLink(path) : readPlainFile(path);
    entries.set(name, { kind, mode: stats.mode & 0o777, data: data ?? Buffer.alloc(0) });
  }
  return entries;
}

function readLink(path: string): Buffer | undefined {
  try {
    return readlinkSync(path, "buffer");
  } catch {
    // A command that is still running has removed it.
    return undefined;
  }
}

const isSame = (a: Entry | undefined, b: Entry | undefined): boolean =>
  !!a && !!b && a.kind === b.kind && (a.mode & 0o100) === (b.mode & 0o100) && a.data.equals(b.data);
