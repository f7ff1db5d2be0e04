import { randomBytes } from "node:crypto";
import type { Message } from "../protocol.js";
import { hashOf, inside } from "./blobs.js";
import { putJson, type Store } from "./store.js";

/**
 * The folders that a run has in the store. `inbox` holds what its client has yet to hear, `steps`
 * each step's result, and `gates` those that wait.
 */
export const folderOf = (runId: string, kind: "inbox" | "steps" | "gates"): string =>
  inside(`runs/${runId}/${kind}`);

/** Where the result or the gate of the step at `path` is. */
export const keyOf = (runId: string, kind: "steps" | "gates", path: string): string =>
  `${folderOf(runId, kind)}/${hashOf(path)}`;

const sender = randomBytes(4).toString("hex");
let sent = 0;

/** Leaves a message for the run's client. Their names sort by time. */
export function post(store: Store, runId: string, message: Message): Promise<void> {
  const name = `${Date.now()}-${sender}-${String(sent++).padStart(12, "0")}`;
  return putJson(store, `${folderOf(runId, "inbox")}/${name}`, message);
}
