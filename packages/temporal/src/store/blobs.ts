import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { Files, StoredFile } from "../protocol.js";
import type { Store } from "./store.js";

/** The SHA-256 of some bytes. */
export const hashOf = (bytes: Uint8Array | string): string =>
  createHash("sha256").update(bytes).digest("hex");

function keyOf(hash: string): string {
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new Error(`${JSON.stringify(hash)} is no hash.`);
  return `blobs/${hash.slice(0, 2)}/${hash}`;
}

async function open(store: Store, hash: string) {
  const stream = await store.get(keyOf(hash));
  if (stream) return stream;
  throw new Error(
    `The store has no ${keyOf(hash)}. Give the run and every worker the same --store.`,
  );
}

function requireHash(found: string, hash: string): void {
  if (found !== hash)
    throw new Error(`${keyOf(hash)} is damaged in the store. Delete it, and run again.`);
}

async function hashOfFile(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

/** Stores bytes under their hash, and returns that. */
export async function putBytes(store: Store, bytes: Uint8Array): Promise<string> {
  const hash = hashOf(bytes);
  await store.put(keyOf(hash), bytes);
  return hash;
}

/** The bytes that have this hash. */
export async function getBytes(store: Store, hash: string): Promise<Buffer> {
  const bytes = await buffer(await open(store, hash));
  requireHash(hashOf(bytes), hash);
  return bytes;
}

/** Stores a file under its hash, unless it is there. */
export async function putFile(store: Store, file: string): Promise<StoredFile> {
  const hash = await hashOfFile(file);
  if (!(await store.has(keyOf(hash)))) await store.put(keyOf(hash), { file });
  return (await stat(file)).mode & 0o100 ? { hash, isProgram: true } : { hash };
}

/** Writes a stored file to `file`, whole or not at all. */
export async function getFile(
  store: Store,
  { hash, isProgram }: StoredFile,
  file: string,
): Promise<void> {
  const draft = `${file}.new`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await pipeline(
      await open(store, hash),
      createWriteStream(draft, { mode: isProgram ? 0o777 : 0o666 }),
    );
    requireHash(await hashOfFile(draft), hash);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** Writes stored files into a run folder, under their names. */
export async function getFiles(store: Store, files: Files, dir: string): Promise<void> {
  for (const [name, stored] of Object.entries(files))
    await getFile(store, stored, join(dir, inside(name)));
}

/** Returns a name that came from another machine, unless it leads out of its folder. */
export function inside(name: string): string {
  if (name.split("/").includes(".."))
    throw new Error(`${JSON.stringify(name)} leads out of the run folder.`);
  return name;
}
