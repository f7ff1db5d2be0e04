/** One change to what a command sees. Paths are absolute, and a deeper mount lies over a shallower one. */
export interface Mount {
  readonly path: string;
  /** `empty` is a new folder in memory. */
  readonly kind: "read-only" | "writable" | "empty";
  /** What appears at `path`. Defaults to the path itself. */
  readonly source?: string;
}
