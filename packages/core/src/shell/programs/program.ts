import type { EntryKind, FileSystem } from "../../file-system.js";
import type { Trust, Word } from "../words.js";
import type { Options } from "./option-lists.js";

/** What a program does with an operand, or with an option's value. */
export type Role =
  /** Nothing that a rule is about: a pattern, a message, a number. */
  | "text"
  /** Reads the file. `-` is standard input. */
  | "read"
  /** Sees the name, size or entries, but no contents. */
  | "list"
  /** Creates or changes the file. `-` is standard output. */
  | "write"
  /** Reads the file and changes it. */
  | "edit"
  /** Reaches the URL or host. */
  | "url"
  /** Runs it as a shell line. */
  | "script"
  /** Works in that folder. */
  | "chdir";

/** What one option does. */
export interface OptionSpec {
  /** The option takes a value, with this role. */
  readonly value?: Role;
  /** The value must be attached, and may be left out: `-i.bak`, `--color=auto`. */
  readonly optional?: boolean;
  /** How many more words belong to the option, as in `jq --arg name value`. */
  readonly extra?: number;
  /** It makes the program run other code, so an allow has to spell it. `"script"` implies this. */
  readonly executes?: boolean;
  /** It changes files that `describe` reports. Roles that write imply this. */
  readonly writes?: boolean;
  /** Before a subcommand: an allow sees through it. A `chdir` must stay inside the project. */
  readonly harmless?: boolean;
}

/** What one program, or one subcommand, does with its arguments. */
export interface Program {
  /**
   * Listed by kind: `{ write: "-o --output" }`. List every option that takes a value or
   * that matters, and those with several spellings, so that a deny on one covers the others. An
   * option that is not listed is taken for a flag.
   */
  readonly options?: Options;
  /** The roles of the operands, in order. The last one repeats. Leave out to use `describe`. */
  readonly operands?: readonly Role[];
  /** The first operand picks one of these. One that is not listed is an unknown program. */
  readonly subcommands?: Readonly<Record<string, Program>>;
  /**
   * The other names of its subcommands, or else of its first operand. Commas separate them, and the
   * full name comes first: `"create new, list ls"`. Denies and allows both see through these.
   */
  readonly aliases?: string;
  /**
   * Other arguments with which the call does the same, or a part of it: `-X POST` for `curl -d`.
   * Only denies and asks are tried on these.
   */
  readonly implies?: (call: ProgramCall) => readonly (readonly Word[])[];
  /**
   * `gnu` (the default): options anywhere, in clusters, long ones abbreviated. `exact`: the same
   * with no abbreviations. `words`: `-name` is one option, as for `find` and `go`.
   */
  readonly syntax?: "gnu" | "exact" | "words";
  /** Options end at the first operand, as for every wrapper. */
  readonly optionsFirst?: boolean;
  /** Rewrites unusual arguments before they are parsed, such as `tar xf a` to `tar -x -f a`. */
  readonly normalize?: (args: readonly Word[]) => readonly Word[];
  /**
   * The call needs no allow beside an allowed command, provided that it turns out to touch no file
   * or host, and has no option that executes.
   */
  readonly glue?: boolean | ((call: ProgramCall) => boolean);
  /** How far its output can be trusted. `input` passes on that of standard input. Default: wild. */
  readonly prints?: Output | ((call: ProgramCall) => Output | undefined);
  /** A word of unknown content could make it write or execute, even though no listed option does. */
  readonly risky?: boolean;
  /**
   * Set it to `false` when the program runs only what its options and `describe` report. Otherwise
   * a program that you add counts as one that runs code, which only a sandbox can hold to the limits.
   */
  readonly runsCode?: boolean;
  /**
   * The addresses that it reaches although the line does not name them. It is asked only when a
   * domain limit has no sandbox to hold it, so it may read settings.
   */
  readonly reaches?: (call: ProgramCall, does: Does) => readonly Word[];
  /** Reports whatever the roles cannot say. */
  readonly describe?: (call: ProgramCall, does: Does) => void;
}

/** What a command prints, as far as it is known. */
export type Output = Trust | "input";

/** An option as a call gave it. */
export interface GivenOption {
  /** The option's last listed spelling, or else as written. */
  readonly name: string;
  /** Every listed spelling. */
  readonly spellings: readonly string[];
  readonly value?: Word;
  /** The `extra` words. */
  readonly rest?: readonly Word[];
  /** Absent when the option is not listed. */
  readonly spec?: OptionSpec;
}

/** The parsed arguments of a program or subcommand. Words may hold unknown parts. */
export interface ProgramCall {
  /** The program's name without its folder, or the subcommand's. */
  readonly name: string;
  /** Its arguments, unparsed. */
  readonly args: readonly Word[];
  readonly options: readonly GivenOption[];
  /** For a program with subcommands: the subcommand and all that follows it. */
  readonly operands: readonly Word[];
  /** How many operands stand before `--`. Undefined when there is none. */
  readonly beforeDashes: number | undefined;
  /** The call of the program that this is a subcommand of. */
  readonly parent?: ProgramCall;
  /** Whether any of these options is given, under any of its spellings. */
  has(...spellings: string[]): boolean;
  /** The value of each use of these options. */
  values(...spellings: string[]): Word[];
}

/** The files beneath a folder operand that a program touches. */
export interface Beneath {
  /** A folder stands for the files beneath it. */
  readonly recursive?: boolean;
  /** Entries that it passes over, by their path relative to the operand. */
  readonly skip?: (relative: string, kind: EntryKind) => boolean;
  readonly followsLinks?: boolean;
}

/** Details of a read or a write. */
export interface FileDetails extends Beneath {
  /** The shell opens it for the command. */
  readonly isRedirect?: boolean;
  /** The option or script command that causes a write. Under a scoped allow it needs a `Write` allow. */
  readonly via?: string;
  /** A link at the end of the path is itself removed or replaced, as with `rm`. */
  readonly keepsLastLink?: boolean;
  /** The operand whose files end up at this path. `skip` then applies beneath that one. */
  readonly from?: Word;
  /** It is deleted, and nothing takes its place. */
  readonly removes?: boolean;
  /**
   * What is there now is lost. By default it is for a removal, and for a write of one file.
   * `only`: no rule about writing applies.
   */
  readonly destroys?: boolean | "only";
  /** Only folders are made. */
  readonly folder?: boolean;
  /** A linked worktree is made here. */
  readonly worktree?: boolean;
}

/** Files that a command finds as it runs. */
export interface FoundFiles extends Beneath {
  readonly path: Word;
  /** `path` was written as a relative one. The analysis sets this. */
  readonly relative?: boolean;
  /** `path` itself is not among them. */
  readonly sparesStart?: boolean;
}

/** Details of a command that another one runs. */
export interface RunDetails {
  /** The option or script command that runs it. An allow has to spell this. */
  readonly via?: string;
  /** An allow of the runner covers it, as `npx *` does `tsc`. Denies still apply. */
  readonly implied?: boolean;
  /** It may not run at all. What it is known to do meets the denies, and the rest is let be. */
  readonly guess?: boolean;
  /** It runs on another machine or in a container, so its paths are not ours. Implies `implied`. */
  readonly remote?: boolean;
  /** Where it runs, if not in the same folder. */
  readonly cwd?: Word;
  /** `NAME=value` words that it is given. */
  readonly variables?: readonly Word[];
  /** What the word `FOUND` stands for in it. */
  readonly found?: readonly FoundFiles[];
}

/** Stands for each path that `find` hands to a command. A plain unknown word. */
export const FOUND: Word = "\x03\x03\x03";

/** Unknown text in a sed or awk script may run code. No allow can spell that. */
export const RUN_TIME_SCRIPT = Symbol("a script made at run time");

/** What a command's standard input holds. */
export interface Input {
  readonly trust: Trust;
  /** A here-document or here-string. It may hold unknown parts. */
  readonly script?: Word;
  /** It is redirected from a file or a descriptor. */
  readonly redirected?: boolean;
  /** The file that it is redirected from. */
  readonly file?: Word;
  /** What an `echo` before it prints. */
  readonly echoed?: Word;
  /** Every text that it may be, without the last line break. */
  readonly exactly?: readonly Word[];
  /** Each line starts with digits and this separator. `depth`: where a command has it to itself. */
  readonly numbered?: { readonly separator: string; readonly depth?: number };
  /** It holds only paths of these files, though perhaps not all. */
  readonly among?: readonly FoundFiles[];
  /** The files whose paths it holds. */
  readonly found?: readonly FoundFiles[];
}

/** How `describe` reports a call's effects. Relative paths start at the call's folder. */
export interface Does {
  /** Undefined when the line gives the command no input. */
  readonly input: Input | undefined;
  readonly fs: FileSystem;
  /** A path as an absolute one. Undefined when it or the call's folder is not known. */
  resolve(path: Word): string | undefined;
  /** A variable that the command is given, or else the user's. */
  variable(name: string): Word | undefined;
  /** What is at a path now, following links. */
  kindOf(path: Word): EntryKind | undefined;
  /** Whether an earlier command of the line may have removed or moved a path. */
  mayBeGone(path: Word): boolean;

  reads(path: Word, details?: FileDetails): void;
  lists(path: Word): void;
  /** Pass an `unknown` word for files that cannot be named, such as those of an archive. */
  writes(path: Word, details?: FileDetails): void;
  /** Makes a symbolic link at `path`, so that later uses of it are held to the target's rules. */
  links(path: Word, target: Word): void;
  /** Reaches the host of a URL, or of `user@host:path`. `port` overrides the URL's: `""` is any. */
  reaches(url: Word, port?: Word): void;
  /** Runs these words as a command. */
  runs(words: readonly Word[], details?: RunDetails): void;
  /** Hands these arguments to unseen code, which may be a wrapper that runs some of them. */
  mayRun(args: readonly Word[]): void;
  /** Runs this text as a shell line. */
  runsScript(text: Word, details?: RunDetails): void;
  /** Runs code that cannot be seen, such as `print | cmd` in awk. Refused under any shell deny. */
  runsUnknown(what: string): void;
  /** Runs code through this option or script command, so that an allow has to spell it. */
  executes(via: string | typeof RUN_TIME_SCRIPT): void;
  /** Prints the paths of these files. */
  finds(files: readonly FoundFiles[]): void;
  /** Later paths of this call, and of its subcommand, start at this folder. */
  worksIn(folder: Word): void;
}

/** Programs by name. */
export type ProgramTable = Readonly<Record<string, Program>>;

/** Finds what a program does, by its name. */
export type FindProgram = (name: string) => Program | undefined;
