const MB = 1024 * 1024;
/** What the gateway needs to go on working. */
const RESERVE_BYTES = 16 * MB;

/** Why a message is refused when it would exhaust the heap, which would end the process. */
export const NO_ROOM =
  "The gateway has too little memory free for this message. Send less at a time, or raise --max-old-space-size in NODE_OPTIONS.";

/** How many more bytes the heap can keep. */
export function heapRoom(): number {
  const heap = process.getBuiltinModule("node:v8").getHeapStatistics();
  // V8's limit includes the young generation, which keeps nothing, and is up to 192 MB.
  const flags = [process.env.NODE_OPTIONS, ...process.execArgv].join(" ");
  const given = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1];
  const total = heap.heap_size_limit;
  const limit = Number(given) * MB || Math.max(total - 192 * MB, total / 2);
  return Math.min(limit, total) - heap.used_heap_size - RESERVE_BYTES;
}
