import type { FileSystem } from "../file-system.js";

/** A file system that looks each path up once. It does not notice changes, so it serves one decision. */
export class CachedFileSystem implements FileSystem {
  readonly #fs: FileSystem;
  #stats: Map<string, ReturnType<FileSystem["stat"]>> | undefined;
  #lists: Map<string, ReturnType<FileSystem["list"]>> | undefined;

  constructor(fs: FileSystem) {
    this.#fs = fs;
  }

  stat(path: string): ReturnType<FileSystem["stat"]> {
    this.#stats ??= new Map();
    if (!this.#stats.has(path)) this.#stats.set(path, this.#fs.stat(path));
    return this.#stats.get(path);
  }

  list(path: string): ReturnType<FileSystem["list"]> {
    this.#lists ??= new Map();
    const entries = this.#lists.get(path) ?? this.#fs.list(path);
    this.#lists.set(path, entries);
    return entries;
  }

  home(): string {
    return this.#fs.home();
  }

  readLink(path: string): string {
    return this.#fs.readLink(path);
  }

  readFile(path: string): Uint8Array {
    return this.#fs.readFile(path);
  }
}
