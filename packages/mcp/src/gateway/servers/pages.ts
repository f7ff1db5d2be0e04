import { type Fields, isFields } from "../../protocol/json.js";

/** One way through the pages of a list. It gives each item once, and ends a list that goes round. */
export class Pages {
  readonly #idKey: string;
  /** The place of each cursor's page. The first page has no cursor. */
  readonly #places = new Map<unknown, number>();
  /** The place of the page that first had each item. */
  readonly #items = new Map<unknown, number>();

  constructor(idKey: string) {
    this.#idKey = idKey;
  }

  /** How many cursors and items it remembers. */
  get size(): number {
    return this.#places.size + this.#items.size;
  }

  /** Takes the answer to `cursor`. A page may be asked for again, and then gives the same. */
  read(cursor: unknown, list: unknown[], next: unknown): { items: Fields[]; isStuck: boolean } {
    const place = this.#places.get(cursor) ?? this.#places.size;
    this.#places.set(cursor, place);
    const leadsBack = !!next && (this.#places.get(next) ?? Infinity) <= place;
    const items = list.filter(isFields).filter(({ [this.#idKey]: id }) => {
      const first = this.#items.get(id);
      if (first === undefined) this.#items.set(id, place);
      return first === undefined || (first === place && !leadsBack);
    });
    // A server may keep its place by itself, and give new items under one cursor.
    return { items, isStuck: leadsBack && items.length === 0 };
  }
}
