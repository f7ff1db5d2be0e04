import type { PipelineEvent } from "../model/events.js";
import type { Ports } from "./ports.js";

/**
 * Reports how many of each step's items are over. A resume goes through the finished ones again,
 * so nothing is said of a step until new work is done.
 */
export class ItemCounts {
  readonly #counts = new Map<string, { over: Set<string>; total: number }>();
  readonly #unsaid = new Set<string>();

  constructor(private readonly emit: (event: PipelineEvent) => void) {}

  /** The same ports, with the items that pass through them counted. */
  counting(ports: Ports): Ports {
    return {
      ...ports,
      runStep: async (request) => {
        const { path } = request;
        this.#end(path);
        const record = await ports.runStep(request);
        if (request.kind === "pin" && !record.pinned)
          this.#end(path.slice(0, path.lastIndexOf("/")));
        return record;
      },
      runChild: (request) => {
        if (request.items !== undefined) this.#countOf(request.path).total = request.items;
        return ports.runChild(request).finally(() => this.#end(request.path));
      },
    };
  }

  /** What is at `path` is over, which counts if it is an item. */
  #end(path: string): void {
    if (!path.endsWith("]")) return;
    const { over } = this.#countOf(path);
    if (over.has(path)) return;
    over.add(path);
    if (!this.#unsaid.has(stepOf(path))) this.#say(stepOf(path));
  }

  /** New work is about to be done. */
  wake(): void {
    for (const step of this.#unsaid) this.#say(step);
  }

  #countOf(item: string) {
    const step = stepOf(item);
    const count = this.#counts.get(step) ?? { over: new Set<string>(), total: 0 };
    if (!this.#counts.has(step)) this.#unsaid.add(step);
    this.#counts.set(step, count);
    return count;
  }

  #say(step: string): void {
    const count = this.#counts.get(step);
    if (!count?.total) return;
    this.#unsaid.delete(step);
    this.emit({ type: "items", step, over: count.over.size, total: count.total });
  }
}

const stepOf = (item: string): string => item.slice(0, item.lastIndexOf("["));
