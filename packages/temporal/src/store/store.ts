import type { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { PersonaError } from "@personakit/core";
import { folderStore } from "./folder-store.js";

/** What the client and the workers share. Keys have `/` between their parts. */
export interface Store {
  /** Readers see the whole value, or none. */
  put(key: string, value: Uint8Array | { readonly file: string }): Promise<void>;
  get(key: string): Promise<Readable | undefined>;
  has(key: string): Promise<boolean>;
  /** The first thousand keys in a folder, in order. */
  list(folder: string): Promise<string[]>;
  remove(key: string): Promise<void>;
}

/**
 * Opens `file:///FOLDER` or `s3://BUCKET/PREFIX`.
 *
 * @throws PersonaError when the URL is neither, or the store cannot be read.
 */
export async function openStore(address: string): Promise<Store> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const isFolder = url?.protocol === "file:" && url.host === "";
  const isBucket = url?.protocol === "s3:" && url.host !== "" && !url.username && !url.search;
  if (!url || !(isFolder || isBucket)) {
    const message = "The store must be file:///ABSOLUTE/FOLDER or s3://BUCKET/PREFIX, and no more.";
    throw PersonaError.of("bad-store", message);
  }
  try {
    const store = isFolder
      ? await folderStore(fileURLToPath(url))
      : (await import("./s3-store.js")).s3Store(url);
    await store.list("runs");
    return store;
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const cure = isFolder
      ? "Name a folder that you can write."
      : "The bucket must exist. Its login and address come from AWS_ACCESS_KEY_ID, AWS_ENDPOINT_URL and the other usual settings.";
    throw PersonaError.of("no-store", `${address} cannot be used: ${message || code}. ${cure}`);
  }
}

/** Stores a JSON value. */
export const putJson = (store: Store, key: string, value: unknown): Promise<void> =>
  store.put(key, Buffer.from(JSON.stringify(value)));

/** Reads a value that `putJson` stored. */
export async function getJson<Value>(store: Store, key: string): Promise<Value | undefined> {
  const stream = await store.get(key);
  return stream && ((await json(stream)) as Value);
}
