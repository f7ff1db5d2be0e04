import type { CallLog } from "@personakit/core";

/** A log that writes each record once the call is on its way, so that the server need not wait for the disk. */
export function lateLog(log: CallLog): CallLog {
  return {
    add(entry) {
      let latest: typeof entry | undefined = entry;
      let amend: ReturnType<CallLog["add"]> | undefined;
      queueMicrotask(() => {
        amend = latest && log.add(latest);
      });
      return (next) => {
        if (amend) amend(next);
        else latest = next;
      };
    },
  };
}
