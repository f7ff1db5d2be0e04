import type { FileUse } from "../../paths/file-use.js";
import type { ParsedCall } from "../programs/parse-arguments.js";
import type { FoundFiles, RUN_TIME_SCRIPT } from "../programs/program.js";
import type { Word } from "../words.js";
import type { ZshDifference } from "./zsh/difference.js";

/** A command that a line could run. */
export interface ShellCommand {
  /** The part of the line that it comes from. */
  readonly source: string;
  /** The program and its arguments. Empty when variables are only set. */
  readonly words: readonly Word[];
  /** The `NAME=value` settings that may change what it, or a later command, does. */
  readonly variables: readonly Word[];
  /** The program's call, then that of each subcommand. */
  readonly calls: readonly ParsedCall[];
  /** The command that runs this one. */
  readonly runner?: ShellCommand;
  /** Only denies apply: its runner's allow covers it, or it is a guess. */
  readonly implied: boolean;
  /** It stands in a loop or a function. */
  readonly mayRepeat: boolean;
  /** `words` without the options and aliases that an allow sees through, if it has any. */
  plainWords?: readonly Word[];
  /** It is an unknown program, which may run these commands. The table has none of their programs. */
  mayRun?: (readonly Word[])[];
  /** What `FOUND` stands for in its words, when that is all beneath absolute paths that are known. */
  readonly found?: readonly FoundFiles[] | undefined;
  /** It needs no rule beside an allowed command. */
  glue: boolean;
  /** The options and script commands through which it runs other code. */
  readonly executes: (string | typeof RUN_TIME_SCRIPT)[];
  /** The line can turn one of its words into an option that writes or executes. */
  hidesOption: boolean;
}

/** A file that a line could touch. */
export interface ShellFile {
  readonly source: string;
  /** Unknown parts of its path are a name that only a wildcard matches. */
  readonly use: FileUse;
  /**
   * `guess`: one of the values that an unknown path may take. `mention`: an argument of an unknown
   * program, which counts as a read if it names a file.
   */
  readonly certainty: "known" | "unknown" | "guess" | "mention";
  /** It is removed or replaced, and all that is unknown of it is digits in its last name. */
  readonly isNumbered?: boolean;
  /** It is a write that removes or replaces what is there. `only`: no rule about writing applies. */
  readonly destroys?: boolean | "only";
  /** An unknown path for which no guesses stand, and that differs by more than a number. */
  readonly mayBeAny?: boolean;
  /** It stands for found files, each start of which is also recorded as a guess. */
  readonly isFound?: boolean;
  /** The shell opens it for the command. */
  readonly isRedirect?: boolean;
  /** The redirect or option that writes it. */
  readonly via?: string;
}

/** A host that a line could reach. */
export interface ShellHost {
  readonly source: string;
  /** Undefined when it is known only at run time. */
  readonly host: string | undefined;
  /** An address that leads to the same port, when the line shows which that is. */
  readonly url?: string | undefined;
}

/** All that a line would do, as far as its text shows. It holds no verdict. */
export interface LineEffects {
  readonly commands: ShellCommand[];
  readonly files: ShellFile[];
  /** Some of `files` are written. */
  writesFiles: boolean;
  readonly hosts: ShellHost[];
  /** Each looks up the hosts that a command reaches without naming them. */
  readonly unnamedHosts: (() => ShellHost[])[];
  /** Code that runs but cannot be seen. */
  readonly unknowns: { readonly source: string; readonly what: string }[];
  /** The line, and each script, chain and pipeline in it, as written. */
  readonly texts: string[];
  /** Where zsh may read the line differently. What it does where `followed` is in `inZsh`. */
  readonly zshDifferences: (ZshDifference & {
    readonly source: string;
    readonly followed: boolean;
  })[];
  /** What the line would do as zsh reads it, when there is a difference that can be followed. */
  inZsh?: LineEffects;
}
