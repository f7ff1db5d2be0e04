import type { DataConverter, Payload } from "@temporalio/client";
import { getBytes, hashOf, putBytes } from "./blobs.js";
import type { Store } from "./store.js";

/** Temporal takes 2 MB in a payload and 50 MB in a history, which may hold 4,000 children. */
const LARGEST_INLINE = 4096;
const MARK = "personakit-stored";
const REMEMBERED = 16;

/** Sends a large payload through the store, and only its hash through Temporal. */
export function largePayloads(store: Store): DataConverter {
  // Every child of a run is given the same plan.
  const recent = new Map<string, Uint8Array>();
  function remember(hash: string, bytes: Uint8Array): Uint8Array {
    recent.delete(hash);
    recent.set(hash, bytes);
    for (const oldest of recent.keys()) if (recent.size > REMEMBERED) recent.delete(oldest);
    return bytes;
  }
  async function encode(payload: Payload): Promise<Payload> {
    const { data, metadata } = payload;
    if (!data || data.length <= LARGEST_INLINE) return payload;
    const hash = hashOf(data);
    if (!recent.has(hash)) await putBytes(store, data);
    remember(hash, data);
    return {
      metadata: { ...metadata, [MARK]: Buffer.from("1") },
      data: Buffer.from(JSON.stringify(hash)),
    };
  }
  async function decode(payload: Payload): Promise<Payload> {
    const { [MARK]: isStored, ...metadata } = payload.metadata ?? {};
    if (!isStored) return payload;
    const hash: string = JSON.parse(Buffer.from(payload.data ?? []).toString());
    return { metadata, data: remember(hash, recent.get(hash) ?? (await getBytes(store, hash))) };
  }
  const all = (each: typeof encode) => (payloads: Payload[]) => Promise.all(payloads.map(each));
  return { payloadCodecs: [{ encode: all(encode), decode: all(decode) }] };
}
