import { posix } from "node:path";
import type { Function as FunctionNode } from "unbash";
import { LIMITS } from "../../limits.js";
import type { FileUse } from "../../paths/file-use.js";
import type { Project } from "../../paths/project.js";
import type { FileDetails, FindProgram, FoundFiles, Input } from "../programs/program.js";
import { FOUND } from "../programs/program.js";
import { isKnown, Trust, unknown, type Word } from "../words.js";
import type { Assigned } from "./assignments.js";
import type { LineEffects, ShellCommand, ShellFile } from "./effects.js";
import { describeFile } from "./shell-file.js";
import type { Variables } from "./variables.js";
import type { ZshDifference } from "./zsh/difference.js";

/** A working folder that is known only at run time. */
export const UNKNOWN_FOLDER: Word = unknown(Trust.inherited);

/** Loops and functions are walked more than once, so the size of a line does not bound the work. */
const MAX_WORK = 4 * LIMITS.shellLineLength;

/** After this much work, values are no longer tried. The variables then count as unknown. */
const TRYING_WORK = 100_000;

/** `FOUND`, where every path that it stands for is relative. */
export const FOUND_RELATIVE: Word = unknown(Trust.relative).repeat(3);

const FREE_DEVICE = /^\/dev\/(?:null|zero|full|u?random|tty)$/;
const DESCRIPTOR = /^\/(?:dev\/(?:std(?:in|out|err)|fd\/[^/]+)|proc\/[^/]+\/fd\/[^/]+)$/;
const OWN_PROCESS = /^\/+proc\/+(?:self|thread-self|\d+|\0)\/+(cwd|root)(?=\/|$)/;

/** Where and how a piece of the line runs. */
export interface Context {
  /** Absolute, or `UNKNOWN_FOLDER`. */
  readonly cwd: Word;
  /** The script that node positions index. */
  readonly script: string;
  readonly input: Input | undefined;
  readonly depth: number;
  readonly runner?: ShellCommand;
  readonly implied?: boolean;
  readonly remote?: boolean;
  /** The shell may be a plain POSIX one. */
  readonly posix?: boolean;
  /** The shell may be zsh. */
  readonly zsh: boolean;
  /** Variables stand for one of their possible values. */
  readonly guess?: boolean;
  readonly found?: readonly FoundFiles[] | undefined;
  readonly assigned?: Assigned | undefined;
}

/** Where the shell may be after a piece of the line, and what that piece prints. */
export interface Outcome {
  readonly ok: readonly Word[];
  readonly failed: readonly Word[];
  readonly output: Input;
  /** After a chain: what is assigned whichever way it went. */
  readonly assigned?: Assigned | undefined;
}

/** Output about which nothing is known. */
export const ANY_OUTPUT: Input = { trust: Trust.wild };

/** The input of a command whose shell reads its script from that same input. */
export const REST_OF_SCRIPT: Input = { trust: Trust.wild };

/** An input that several commands share. One may take a part, so it is no known script to the next. */
export function shared(input: Input | undefined): Input | undefined {
  return input?.script === undefined ? input : { ...input, script: undefined };
}

/** The outcome of something that leaves the shell where it was. */
export function stay({ cwd }: Context, output = ANY_OUTPUT): Outcome {
  const here = [cwd];
  return { ok: here, failed: here, output };
}

/** The context of a whole line. */
export function startOf(script: string, cwd: Word, zsh: boolean): Context {
  return {
    cwd,
    script,
    input: undefined,
    depth: 0,
    runner: undefined,
    implied: false,
    remote: false,
    posix: false,
    zsh,
    guess: false,
    found: undefined,
    assigned: undefined,
  };
}

/** A copy with changes. A spread would give copies of many shapes, which slows all that reads them. */
export function changed(context: Context, changes?: Partial<Context>): Context {
  const copy = {
    cwd: context.cwd,
    script: context.script,
    input: context.input,
    depth: context.depth,
    runner: context.runner,
    implied: context.implied,
    remote: context.remote,
    posix: context.posix,
    zsh: context.zsh,
    guess: context.guess,
    found: context.found,
    assigned: context.assigned,
  };
  return Object.assign(copy satisfies Record<keyof Context, unknown>, changes);
}

/** The context one level further in. Throws past the nesting limit. */
export function deeper(context: Context, changes?: Partial<Context>): Context {
  if (context.depth >= LIMITS.nesting) throw new Error(`it nests over ${LIMITS.nesting} deep`);
  return Object.assign(changed(context, changes), { depth: context.depth + 1 });
}

/** What the passes over a line share. */
export interface AnalysisState {
  readonly project: Project;
  readonly programs: FindProgram;
  readonly variables: Variables;
  /** The names of the files that the line itself creates, by real folder. Globs match them too. */
  readonly created: Map<string, Set<string>>;
  /** Where the shell may be zsh, this walk takes its reading and not that of bash. */
  readonly asZsh: boolean;
  work: number;
}

/** The state of one pass over a line, and the effects found so far. */
export class Line {
  readonly effects: LineEffects = {
    commands: [],
    files: [],
    writesFiles: false,
    hosts: [],
    unnamedHosts: [],
    unknowns: [],
    texts: [],
    zshDifferences: [],
  };
  /** `certain` when the definition surely ran, so that the name means no program. */
  readonly functions = new Map<
    string,
    { node: FunctionNode; script: string; certain: boolean }[]
  >();
  /** Every folder that the shell has changed to, in order. */
  readonly visited: Word[] = [];
  /** Walks of code that the shell runs when it likes, such as a trap, from a given folder. */
  readonly deferred: ((cwd: Word) => void)[] = [];
  /** The symbolic links that the line makes, by absolute path. */
  readonly links: { path: string; target: string }[] = [];
  /** The folders that the line makes. */
  readonly madeFolders = new Set<string>();
  /** The folders that `mktemp` has surely made. */
  readonly freshFolders = new Set<string>();
  /** What has been removed, moved or replaced, so that a folder that exists now may be gone. */
  readonly removals: FileUse[] = [];
  /** How many loops and functions the walk is inside. */
  repeating = 0;
  /** The first command that is safe only with the names that files have now. */
  trustsNames: string | undefined;
  /** Above 0 while the walk is past an assignment that it has not yet noted. */
  pendingAssignments = 0;
  globbed = false;
  /** `shopt` may have made globs match dot files or ignore case. */
  looseGlobs = false;
  /** Descriptors are rearranged, so that a write to `/dev/stdout` may reopen a file opened to read. */
  oddDescriptors = false;
  writesDescriptor = false;
  readonly openedToRead: ShellFile[] = [];

  constructor(
    readonly state: AnalysisState,
    /** Walks text as a script. Set apart because commands and scripts contain each other. */
    readonly runScript: (text: string, context: Context) => Outcome,
  ) {}

  /** Counts work, and throws when a line takes too much. */
  spend(units: number): void {
    this.state.work += units;
    if (this.state.work > MAX_WORK) throw new Error("it is too complex to follow");
  }

  /** Whether the line has taken too much work to try more values. */
  get isCostly(): boolean {
    return this.state.work >= TRYING_WORK;
  }

  /** A path as an absolute one, not normalised. Undefined when it or the folder is unknown. */
  resolve(path: Word, cwd: Word): string | undefined {
    const absolute = path.startsWith("/") ? path : `${cwd}/${path}`;
    return isKnown(absolute) && absolute.length <= LIMITS.pathLength ? absolute : undefined;
  }

  addUnknown(what: string, source: string, { guess }: Context): void {
    if (!guess) this.effects.unknowns.push({ source, what });
  }

  /** Records that zsh may do something here that the analysis does not work out. */
  cannotFollow(difference: ZshDifference, source: string, { zsh, guess }: Context): void {
    if (zsh && !guess) this.effects.zshDifferences.push({ source, followed: false, ...difference });
  }

  /** Records a difference that a second walk follows, and says whether this is that walk. */
  readsAsZsh(difference: ZshDifference, source: string, { zsh }: Context): boolean {
    if (zsh) this.effects.zshDifferences.push({ source, followed: true, ...difference });
    return zsh && this.state.asZsh;
  }

  /** Records a use of a path. Returns false when the path is a stream and no file. */
  addFile(
    access: FileUse["access"],
    word: Word,
    source: string,
    context: Context,
    details: FileDetails = {},
  ): boolean {
    if (context.remote || word === "") return false;
    const path = this.#withoutDevices(access, word, context.cwd);
    if (path === undefined) return false;

    const isFound = word === FOUND || word === FOUND_RELATIVE;
    const file = describeFile(this, { access, path, source, isFound }, context, details);
    const { use, destroys } = file;
    this.effects.files.push(file);

    if (access === "write") {
      this.effects.writesFiles = true;
      if (details.keepsLastLink) this.removals.push(use);
    }
    if (use.folder) this.madeFolders.add(posix.resolve(use.cwd ?? "/", path));
    if (isFound) {
      for (const { path: start, relative: _, ...beneath } of context.found ?? []) {
        this.addFile(access, start, source, changed(context, { guess: true, found: undefined }), {
          ...beneath,
          destroys,
        });
      }
    }
    return true;
  }

  #withoutDevices(access: FileUse["access"], word: Word, cwd: Word): Word | undefined {
    if (
      !word.includes("dev") &&
      !word.includes("proc") &&
      !cwd.startsWith("/dev") &&
      !cwd.startsWith("/proc")
    )
      return word;
    const absolute = posix.normalize(word.startsWith("/") ? word : `${cwd}/${word}`);
    const direct = !word.includes("..");
    if (direct && FREE_DEVICE.test(absolute)) return undefined;
    if (direct && DESCRIPTOR.test(absolute)) {
      this.writesDescriptor ||= access === "write";
      this.oddDescriptors ||= access === "write" && !/(?:out|err|\/[12]|\/63)$/.test(absolute);
      return undefined;
    }
    // `/proc/self` means the shell's process when the line runs, and ours if we looked it up.
    const own = [word, absolute].find((path) => OWN_PROCESS.test(path));
    return own?.replace(OWN_PROCESS, (_, link) => (link === "cwd" ? cwd : "/")) ?? word;
  }
}
