import type { FileSystem } from "../file-system.js";
import type { Format } from "./format.js";

/** Options of `loadPersona`. */
export interface LoadOptions {
  /** Picks one persona of a manifest or pack. Names a Markdown persona that has no `name`. */
  readonly name?: string;
  /** Prompt files must lie inside this folder. Defaults to the folder of the persona's file. */
  readonly root?: string;
  readonly fs?: FileSystem;
  /** The formats to choose from. Defaults to `FORMATS`. */
  readonly formats?: readonly Format[];
}

/** Options of `parsePersona`. */
export interface ParseOptions extends LoadOptions {
  /** Where the text is from. It chooses the format. */
  readonly path?: string;
}
