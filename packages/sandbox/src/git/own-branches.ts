import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { stateFolder } from "@personakit/core/internal";
import type { Env } from "../shims/context.js";
import type { GitCall } from "./git-call.js";

/**
 * The branches at a remote that are a persona's own: the one that is checked out, and those that a
 * persona's push created. Those are noted in the user's state, so that a later run can add to them.
 */
export class OwnBranches {
  constructor(
    private readonly call: GitCall,
    private readonly addresses: readonly string[],
    private readonly env: Env,
  ) {}

  /** Whether `ref` is one, given the commit that the remote has there. */
  async has(ref: string, tip: string | undefined): Promise<boolean> {
    if ((await this.call.query("symbolic-ref", "-q", "HEAD")).text.trim() === ref) return true;
    const first = await readFile(this.#noteOf(ref), "utf8").catch(() => "");
    if (!first || !tip) return false;
    // The name may since have gone to another person's branch.
    return (await this.call.query("merge-base", "--is-ancestor", "--", first, tip)).ok;
  }

  /** Notes that `ref` is about to be created from `source`. */
  async add(ref: string, source: string): Promise<void> {
    const [note, first = ""] = [this.#noteOf(ref), await this.call.resolve(source)];
    // A home that cannot be written is no reason to stop this push.
    await mkdir(dirname(note), { recursive: true, mode: 0o700 })
      .then(() => writeFile(note, first))
      .catch(() => {});
  }

  #noteOf(ref: string): string {
    const name = createHash("sha256")
      .update([...this.addresses, ref].join("\0"))
      .digest("hex");
    return join(stateFolder(this.env), "branches", name);
  }
}
