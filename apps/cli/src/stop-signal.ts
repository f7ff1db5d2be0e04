/** Aborts on Ctrl-C or a request to end. A second Ctrl-C ends the process at once. */
export function stopSignal(signals = ["SIGINT", "SIGTERM", "SIGHUP"]): AbortSignal {
  const stop = new AbortController();
  for (const signal of signals) process.once(signal, () => stop.abort());
  return stop.signal;
}
