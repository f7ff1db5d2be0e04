import type { Job } from "@personakit/pipeline/engine";
import type { Message } from "../protocol.js";
import { getFiles, inside } from "../store/blobs.js";
import { folderOf } from "../store/run-keys.js";
import { getJson } from "../store/store.js";
import { openGates, signalGate } from "./gates.js";
import type { Reach } from "./with-client.js";

/** Brings what the workers report into the run folder. It keeps nothing in memory but open gates. */
export class Inbox {
  /** By path, the gates that have been shown. Aborting one withdraws its question. */
  readonly #shown = new Map<string, AbortController>();

  constructor(
    private readonly reach: Reach,
    private readonly job: Job,
  ) {}

  /** Takes every message that waits. Each is removed last, so a kill loses none. */
  async take(): Promise<void> {
    const { store } = this.reach;
    const inbox = folderOf(this.job.folder.state.id, "inbox");
    for (let keys = await store.list(inbox); keys.length > 0; keys = await store.list(inbox)) {
      for (const key of keys) {
        const message = await getJson<Message>(store, key);
        if (message) await this.#hear(message);
        await store.remove(key);
      }
    }
  }

  /** Shows the gates that wait, also those that an earlier client heard of. */
  async showGates(): Promise<void> {
    const { folder, emit, askAtGate } = this.job;
    for (const gate of await openGates(this.reach, folder.state.id)) {
      const { path: step, message } = gate;
      if (this.#shown.has(step)) continue;
      const over = new AbortController();
      this.#shown.set(step, over);
      emit({ type: "gate", step, message });
      askAtGate?.({ step, message, signal: over.signal })
        .then((approved) => signalGate(this.reach, gate, approved))
        // A question that was broken off leaves the gate as it is.
        .catch(() => {});
    }
  }

  close(): void {
    for (const over of this.#shown.values()) over.abort();
  }

  async #hear(message: Message): Promise<void> {
    const { folder, emit } = this.job;
    if ("events" in message) {
      for (const event of message.events)
        event.type === "gate" ? await this.showGates() : emit(event);
      return;
    }
    const { path, record, files } = message;
    await getFiles(this.reach.store, files, folder.dir);
    folder.saveStep(inside(path), record);
    this.#shown.get(path)?.abort();
    this.#shown.delete(path);
    emit({ type: "step-ended", step: path, status: record.status, error: record.error });
  }
}
