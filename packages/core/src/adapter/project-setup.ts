/** Something that a project's own settings would have a host run or set. It needs the user's trust. */
export interface SetupItem {
  readonly kind: "hook" | "env" | "server";
  /** A hook's event and matcher, or the name of a variable or a server. */
  readonly name: string;
  /** What the user is shown, such as the command. */
  readonly text: string;
  /** The file that declares it. Like the other paths, it is relative to the project root. */
  readonly file: string;
  /** The folder in which it runs. */
  readonly folder: string;
  /** All of it that has an effect, as JSON. The adapter acts on this, and reads no file again. */
  readonly value: unknown;
  /** The project's files that it runs, each with a digest of its content. */
  readonly scripts: Readonly<Record<string, string>>;
  /** Other files that a persona must not replace, such as a log that it appends to. */
  readonly outputs: readonly string[];
}

/** Where an adapter looks for a project's setup. */
export interface SetupPlace {
  readonly root: string;
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}
