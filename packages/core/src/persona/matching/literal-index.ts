/** A longer key would hardly rule out more items. */
const MAX_KEY_LENGTH = 40;

/**
 * Finds the few patterns that could match a text, in time that does not depend on how many there
 * are. Each pattern is filed under its rarest fixed part, and one pass of an Aho-Corasick
 * automaton finds the parts that the text contains.
 */
export class LiteralIndex<Item> {
  readonly #items: readonly Item[];
  /** Characters that no key has, and all outside ASCII, share column 0. */
  readonly #columns = new Uint8Array(128);
  readonly #width: number;
  readonly #next: Int32Array;
  /** The items whose key ends at each state. State 0 holds those with no fixed part. */
  readonly #filed: (number[] | undefined)[] = [];
  /** The longest suffix of each state, itself included, that has items. */
  readonly #firstFiled: Int32Array;
  readonly #fallback: Int32Array;
  /** The last search that tested each state's items, so that none is tested twice. */
  readonly #seen: Float64Array;
  #search = 0;

  /** `partsOf` gives strings that every text matching the item contains. */
  constructor(items: readonly Item[], partsOf: (item: Item) => readonly string[]) {
    this.#items = items;
    const keys = rarestKeys(items.map(partsOf));
    let width = 1;
    let size = 1;
    for (const key of keys) {
      size += key.length;
      for (let at = 0; at < key.length; at++) {
        const code = key.charCodeAt(at);
        if (code < 128 && !this.#columns[code]) this.#columns[code] = width++;
      }
    }
    this.#width = width;
    this.#next = new Int32Array(size * width);
    this.#firstFiled = new Int32Array(size);
    this.#fallback = new Int32Array(size);
    this.#seen = new Float64Array(size);
    this.#fileKeys(keys);
    this.#linkSuffixes();
  }

  /** The earliest item that passes `test`, among those whose fixed part is in `text`. */
  find(text: string, test: (item: Item) => boolean): Item | undefined {
    if (this.#items.length === 0) return undefined;
    const search = ++this.#search;
    let best = this.#earliest(0, this.#items.length, test);
    let state = 0;
    const next = this.#next;
    const firstFiled = this.#firstFiled;
    for (let at = 0; at < text.length; at++) {
      state = next[this.#cell(state, text.charCodeAt(at))] as number;
      let hit = firstFiled[state] as number;
      while (hit !== 0 && this.#seen[hit] !== search) {
        this.#seen[hit] = search;
        best = this.#earliest(hit, best, test);
        hit = this.#firstFiled[this.#fallback[hit] as number] as number;
      }
    }
    return best < this.#items.length ? this.#items[best] : undefined;
  }

  #earliest(state: number, before: number, test: (item: Item) => boolean): number {
    const filed = this.#filed[state];
    if (!filed) return before;
    for (const index of filed) {
      if (index >= before) break;
      if (test(this.#items[index] as Item)) return index;
    }
    return before;
  }

  #cell(state: number, code: number): number {
    return state * this.#width + (code < 128 ? (this.#columns[code] as number) : 0);
  }

  #fileKeys(keys: readonly string[]): void {
    this.#filed.push(undefined);
    keys.forEach((key, index) => {
      let state = 0;
      for (let at = 0; at < key.length; at++) {
        const cell = this.#cell(state, key.charCodeAt(at));
        this.#next[cell] ||= this.#filed.push(undefined) - 1;
        state = this.#next[cell] as number;
      }
      this.#filed[state] ??= [];
      this.#filed[state]?.push(index);
    });
  }

  /** Fills in where to go on after a mismatch, shortest states first. */
  #linkSuffixes(): void {
    const [next, width] = [this.#next, this.#width];
    const queue = [0];
    for (const state of queue) {
      const fallback = this.#fallback[state] as number;
      this.#firstFiled[state] = this.#filed[state] ? state : (this.#firstFiled[fallback] as number);
      for (let column = 0; column < width; column++) {
        const child = next[state * width + column] as number;
        const onward = state === 0 ? 0 : (next[fallback * width + column] as number);
        if (child === 0) {
          next[state * width + column] = onward;
        } else {
          this.#fallback[child] = onward;
          queue.push(child);
        }
      }
    }
  }
}

/** For each item, the part that the fewest others share. Among those, the longest. */
function rarestKeys(parts: readonly (readonly string[])[]): string[] {
  const choices = parts.map((list) =>
    list
      .filter(Boolean)
      .flatMap((part) =>
        part.length > MAX_KEY_LENGTH
          ? [part.slice(-MAX_KEY_LENGTH), part.slice(0, MAX_KEY_LENGTH)]
          : part,
      ),
  );
  const counts = new Map<string, number>();
  for (const key of choices.flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  const cost = (key: string): number => (counts.get(key) ?? 0) + 1 / key.length;
  return choices.map((keys) =>
    keys.reduce((best, key) => (cost(key) < cost(best) ? key : best), ""),
  );
}
