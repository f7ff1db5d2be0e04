import type { Persona } from "@personakit/core";
import type { Pipeline } from "../model/pipeline.js";

/** The pipelines and personas of a run as they were when it began, by name. It is plain JSON. */
export interface Frozen {
  /** The project that they come from. */
  readonly root: string;
  readonly pipelines: Readonly<Record<string, Pipeline>>;
  readonly personas: Readonly<Record<string, Persona>>;
}

/** The same files, in a copy of their project at `root`. */
export function movedTo(frozen: Frozen, root: string): Frozen {
  return JSON.parse(JSON.stringify(frozen), (_, value) =>
    typeof value === "string" && `${value}/`.startsWith(`${frozen.root}/`)
      ? root + value.slice(frozen.root.length)
      : value,
  );
}
