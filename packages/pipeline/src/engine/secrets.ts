import { createReadStream } from "node:fs";
import { readFile, stat, writeFile } from "node:fs/promises";
import type { Launch } from "@personakit/core";
import { createBlanker } from "@personakit/core/internal";
import { withholdSecrets } from "@personakit/sandbox";
import { binariesInPatch, objectsInBundle } from "../workspace/packed-contents.js";

/** A value such as `postgres` is also a word of honest work. */
const PLAIN_WORD = /^(?:.{0,11}|[a-z]{12,20})$/s;
const LARGEST_BLANKED = 256 * 1024 * 1024;

/** Keeps a machine's secrets out of what leaves it. */
export class Secrets {
  readonly #blank: ReturnType<typeof createBlanker>;

  constructor(env: Launch["env"]) {
    this.#blank = createBlanker(env);
    // These include variables with a plain name and a secret value, which a persona may pass on.
    for (const name of withholdSecrets(env, () => false).withheld) this.learn(env[name] as string);
  }

  /** Adds a token that no variable's name gives away. */
  learn(token: string): void {
    this.#blank.learn({ TOKEN: token });
  }

  /** The values that no honest work holds. */
  get values(): string[] {
    return this.#blank.known().filter((value) => !PLAIN_WORD.test(value));
  }

  areIn(text: string | Buffer): boolean {
    return this.values.some((value) => text.includes(value));
  }

  async #areInFile(file: string): Promise<boolean> {
    const overlap = Math.max(0, ...this.values.map((value) => Buffer.byteLength(value)));
    if (overlap === 0) return false;
    let seen = Buffer.alloc(0);
    for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) {
      seen = Buffer.concat([seen.subarray(-overlap), chunk]);
      if (this.areIn(seen)) return true;
    }
    return false;
  }

  /** Whether a file that a step left holds one, given its name in the run folder. */
  async areInWork(name: string, file: string): Promise<boolean> {
    if (await this.#areInFile(file)) return true;
    const isBundle = name.startsWith("bundles/");
    if (this.values.length === 0 || !(isBundle || name.startsWith("patches/"))) return false;
    const bytes = await readFile(file);
    // A bundle holds a patch too.
    for (const content of isBundle ? objectsInBundle(bytes) : [bytes]) {
      if (this.areIn(content)) return true;
      const isPatch = content.toString("latin1", 0, 11) === "diff --git ";
      for (const binary of isPatch ? binariesInPatch(content) : [])
        if (this.areIn(binary)) return true;
    }
    return false;
  }

  /** A text without the secrets, and without anything else that looks like one. */
  blank(text: string): string {
    return this.#blank(text);
  }

  async blankFile(file: string): Promise<void> {
    const isHuge = (await stat(file)).size > LARGEST_BLANKED;
    await writeFile(
      file,
      isHuge ? "This log held a secret.\n" : this.blank(await readFile(file, "utf8")),
    );
  }
}
