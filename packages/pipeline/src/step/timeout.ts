const LONGEST_TIMER = 2 ** 31 - 1;

/** Runs `work` with a signal that also aborts after `timeoutMs`, saying that `subject` timed out. */
export async function withTimeout<Result>(
  subject: string,
  timeoutMs: number | undefined,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  if (!timeoutMs) return work(signal);
  const late = new AbortController();
  const expire = () => late.abort(new Error(`${subject} timed out after ${timeoutMs / 1000} s.`));
  const timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER));
  try {
    return await work(AbortSignal.any([signal, late.signal]));
  } finally {
    clearTimeout(timer);
  }
}
