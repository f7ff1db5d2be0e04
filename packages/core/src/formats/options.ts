import type { FileSystem } from "../file-system.js";

/** Options of `loadPersona`. */
export interface LoadOptions {
  /** Picks one persona of a manifest or pack. Names a Markdown persona that has no `name`. */
  readonly name?: string;
  /** Prompt files must lie inside this folder. Defaults to the folder of the persona's file. */
  readonly root?: string;
  readonly fs?: FileSystem;
}

/** Options of `parsePersona`. */
export interface ParseOptions extends LoadOptions {
  /** Where the text is from. `.yaml` and `.yml` mean a manifest, `.json` a pack, all else Markdown. */
  readonly path?: string;
}
