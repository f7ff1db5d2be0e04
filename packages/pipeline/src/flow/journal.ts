import type { Ports } from "./ports.js";
import { isFinished, type StepRecord } from "./records.js";

/** Ports that repeat no finished step and ask at no answered gate. `recall` gives an earlier record. */
export function skippingFinished(
  ports: Ports,
  recall: (path: string) => Promise<StepRecord | undefined> | StepRecord | undefined,
): Ports {
  async function finished({ path, failureIsFinal }: { path: string; failureIsFinal: boolean }) {
    const record = await recall(path);
    return record && isFinished(record, failureIsFinal) ? record : undefined;
  }
  return {
    ...ports,
    runStep: async (request) => (await finished(request)) ?? ports.runStep(request),
    async wait(gate) {
      const record = await finished(gate);
      if (!record) return ports.wait(gate);
      return record.status === "completed" ? "approved" : "refused";
    },
  };
}
