import type { Bookkeeping, StepOutcome } from "../protocol.js";
import { keyOf, post } from "../store/run-keys.js";
import { getJson, putJson, type Store } from "../store/store.js";

/** Only a workflow calls these, so a step has one result, however many workers tried it. */
export function bookkeeping(store: Store): Bookkeeping {
  return {
    async keep(runId, path, outcome) {
      await putJson(store, keyOf(runId, "steps", path), outcome);
      await post(store, runId, { path, ...outcome });
    },
    tell: (runId, event) => post(store, runId, { events: [event] }),
    recall: (runId, path) => getJson<StepOutcome>(store, keyOf(runId, "steps", path)),
    recover: (runId, ticket) => getJson<StepOutcome>(store, keyOf(runId, "finished", ticket)),
    async openGate(runId, gate) {
      await putJson(store, keyOf(runId, "gates", gate.path), gate);
      await post(store, runId, {
        events: [{ type: "gate", step: gate.path, message: gate.message }],
      });
    },
    closeGate: (runId, path) => store.remove(keyOf(runId, "gates", path)),
  };
}
