import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { realPath } from "@personakit/core/internal";
import { removeFolder } from "../workspace/paths.js";
import { removeLeftWorkspaces } from "../workspace/workspaces.js";
import type { Checkout } from "./checkout.js";

/** The empty places for a checkout's files, and for its snapshot. */
export interface Room {
  readonly top: string;
  readonly runDir: string;
}

interface Entry {
  readonly dir: string;
  readonly checkout: Promise<Checkout>;
  users: number;
}

/** The checkouts of one run or worker, in the temporary folder. */
export class Checkouts {
  readonly #dir: string;
  readonly #entries = new Map<string, Entry>();
  #made: Promise<void> | undefined;

  /** The next process with the same `owner` removes what a kill has left. */
  constructor(private readonly owner: string) {
    const name = createHash("sha256").update(owner).digest("hex").slice(0, 16);
    this.#dir = join(realPath(tmpdir()), `personakit-checkouts-${name}`);
  }

  /** Runs `work` with the checkout of this key, which `make` makes if it is not there. */
  async use<Result>(
    key: string,
    make: (room: Room) => Promise<Checkout>,
    work: (checkout: Checkout) => Promise<Result>,
  ): Promise<Result> {
    this.#made ??= this.#clear().then(() => void mkdirSync(this.#dir, { mode: 0o700 }));
    await this.#made;
    const entry = this.#entries.get(key) ?? this.#add(make);
    // The map's order is that of last use.
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    entry.users++;
    try {
      const checkout = await entry.checkout.catch(async (error: unknown) => {
        if (this.#entries.get(key) === entry) await this.release(key);
        throw error;
      });
      return await work(checkout);
    } finally {
      entry.users--;
    }
  }

  /** Removes a checkout, unless it holds work that is stored nowhere else. */
  async release(key: string): Promise<void> {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    const checkout = await entry.checkout.catch(() => undefined);
    if (checkout?.isKept) return;
    await checkout?.close();
    await removeFolder(entry.dir, this.owner);
  }

  /** Removes all but the `count` that were used last, and those in use. */
  async trim(count: number): Promise<void> {
    for (const [key, entry] of [...this.#entries].slice(0, Math.max(this.#entries.size - count, 0)))
      if (entry.users === 0 && this.#entries.get(key) === entry) await this.release(key);
  }

  async close(): Promise<void> {
    await this.trim(0);
    if (!existsSync(this.#dir)) return;
    if (!this.#made || readdirSync(this.#dir).length === 0) await this.#clear();
  }

  #add(make: (room: Room) => Promise<Checkout>): Entry {
    const dir = mkdtempSync(join(this.#dir, "c"));
    const room = { top: join(dir, "project"), runDir: join(dir, "run") };
    mkdirSync(room.runDir);
    return { dir, checkout: make(room), users: 0 };
  }

  async #clear(): Promise<void> {
    for (const name of existsSync(this.#dir) ? readdirSync(this.#dir) : [])
      await removeLeftWorkspaces(join(this.#dir, name, "run"), this.owner);
    await removeFolder(this.#dir, this.owner);
  }
}
