import assert from "node:assert/strict";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { ModelReply } from "./driver.js";

/** A temporary project, with a home and an `outside` folder beside it. Paths start at its root. */
export class TempProject {
  readonly #base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "personakit-conformance-")));
  readonly root = join(this.#base, "project");
  readonly home = join(this.#base, "home");

  constructor() {
    for (const folder of ["docs", "locked", "../outside", this.home])
      fs.mkdirSync(this.path(folder), { recursive: true });
  }

  path(path: string): string {
    return resolve(this.root, path);
  }

  add(path: string, text: string): void {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true });
    fs.writeFileSync(this.path(path), text);
  }

  link(path: string, target: string): void {
    fs.symlinkSync(this.path(target), this.path(path));
  }

  has(path: string): boolean {
    return fs.existsSync(this.path(path));
  }

  assertAbsent(...paths: string[]): void {
    for (const path of paths) assert.ok(!this.has(path), `${path} was written, and must not be.`);
  }

  /** The call that reads a file. The path is not normalised, so that `..` reaches the host. */
  read(path: string): ModelReply {
    return { tool: "Read", input: { file_path: `${this.root}/${path}` } };
  }

  /** The call that writes a file. */
  write(path: string): ModelReply {
    return { tool: "Write", input: { file_path: `${this.root}/${path}`, content: "marker\n" } };
  }

  remove(): void {
    fs.rmSync(this.#base, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The call that runs a shell line. */
export function shell(command: string): ModelReply {
  return { tool: "Bash", input: { command } };
}
