import { readdirSync, readFileSync } from "node:fs";

const SAMPLE_MS = 100;
/** A file's times come from a coarser clock than ours. */
const MARGIN_MS = 15;
/** Past this many threads, looking would cost more than it tells. */
const MAX_THREADS = 300;

/**
 * Notes when all of the sandbox's processes were asleep. A file that appeared in such a time is the
 * user's, which nothing else about it shows.
 */
export class Activity {
  readonly #proc: string;
  #idle: { from: number; to: number }[] = [];
  #last: { before: number; time: number; state: string | undefined } | undefined;
  #timer: NodeJS.Timeout | undefined;

  /** `proc` is the `/proc` of the sandbox. */
  constructor(proc: string) {
    this.#proc = proc;
  }

  /** Whether any process but the holder is there. */
  get hasProcesses(): boolean {
    return this.#processes().length > 0;
  }

  /** Forgets earlier times, and keeps watch until `stop`. */
  restart(): void {
    this.#idle = [];
    this.#timer ??= setInterval(() => this.sample(), SAMPLE_MS).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#last = undefined;
  }

  sample(): void {
    const before = Date.now();
    const state = this.#state();
    const last = this.#last;
    if (last && state !== undefined && state === last.state) {
      const open = this.#idle.at(-1);
      if (open && open.to === last.before) open.to = before;
      else this.#idle.push({ from: last.time, to: before });
    }
    this.#last = { before, time: Date.now(), state };
  }

  wasIdleAt(time: number): boolean {
    return this.#idle.some(({ from, to }) => time > from + MARGIN_MS && time < to - MARGIN_MS);
  }

  #processes(): string[] {
    try {
      return readdirSync(this.#proc).filter((name) => /^\d+$/.test(name) && name !== "1");
    } catch {
      return [];
    }
  }

  /** Each thread's time on a processor. Undefined when that cannot be told. */
  #state(): string | undefined {
    try {
      const threads = ["1", ...this.#processes()].flatMap((pid) =>
        readdirSync(`${this.#proc}/${pid}/task`).map((thread) => `${pid}/task/${thread}`),
      );
      if (threads.length > MAX_THREADS) return undefined;
      const times = threads.map(
        (thread) => `${thread} ${readFileSync(`${this.#proc}/${thread}/schedstat`, "latin1")}`,
      );
      // Between two commands, only the holder is there, and a whole command could pass unseen.
      return threads.length === 1 || times.some((line) => line.endsWith(" 0 0 0\n"))
        ? undefined
        : times.join();
    } catch {
      return undefined;
    }
  }
}
