import type { Diagnostic } from "../diagnostics.js";
import type { FileSystem } from "../file-system.js";

/** A way to write personas in a file. It translates to persona keys, and core checks those. */
export interface Format {
  readonly name: string;
  /** Whether the file at this absolute path is written in this format. */
  matches(path: string, fs: FileSystem): boolean;
  /** The personas in a file's text. Throw when it is broken, or has a limit that no key expresses. */
  read(text: string, file: FormatFile): readonly FormatEntry[];
  /** Where discovery looks for its files, relative to each project folder and to the home folder. */
  readonly folders?: readonly string[];
  /** A file may hold several personas, and `name` picks one. It may be 5 MB instead of 1 MB. */
  readonly manifest?: boolean;
  /** Tried after every other format, and used for text that has no path. */
  readonly fallback?: boolean;
  /** The names that a file which does not load would have declared. Defaults to the file's name. */
  guessNames?(text: string, file: FormatFile): readonly string[];
}

/** What a format is told about the file that it reads. */
export interface FormatFile {
  readonly path: string | undefined;
  /** The name for a persona that gives none: the caller's choice, or else the file's. */
  readonly name: string;
  /** The file was found by a search, so it may be no persona at all. */
  readonly skipOrdinary: boolean;
  /** For a format whose meaning depends on other files. Absent means the real one. */
  readonly fs?: FileSystem | undefined;
  /** Add warnings here. */
  readonly diagnostics: Diagnostic[];
}

/** One persona of a file. */
export interface FormatEntry {
  readonly name: string;
  /** An object with the keys of a `PERSONA.md`'s frontmatter. */
  readonly keys: unknown;
  /** The prompt. */
  readonly body?: string;
}
