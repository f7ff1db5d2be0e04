import { randomBytes } from "node:crypto";
import type { Message } from "../protocol.js";
import { hashOf, inside } from "./blobs.js";
import { putJson, type Store } from "./store.js";

type Kind = "steps" | "finished" | "gates";

/**
 * The folders that a run has in the store. `inbox` holds what its client has yet to hear, `steps`
 * each step's result, `finished` what workers say of theirs, and `gates` those that wait.
 */
export const folderOf = (runId: string, kind: "inbox" | Kind): string =>
  inside(`runs/${runId}/${kind}`);

/** Where the result or the gate of the step at `path` is. */
export const keyOf = (runId: string, kind: Kind, path: string): string =>
  `${folderOf(runId, kind)}/${hashOf(path)}`;

const sender = randomBytes(4).toString("hex");
let sent = 0;

/** Leaves a message for the run's client. Their names sort by time. */
export function post(store: Store, runId: string, message: Message): Promise<void> {
  const name = `${Date.now()}-${sender}-${String(sent++).padStart(12, "0")}`;
  return putJson(store, `${folderOf(runId, "inbox")}/${name}`, message);
}
