import type { Socket } from "node:net";
import type { Decision, Policy } from "@personakit/core";
import type { Block } from "../block.js";
import type { WorktreeRemoval } from "../files/worktree-removal.js";
import type { Mount } from "../mount.js";

/** The variables of a process. */
export type Env = Readonly<Record<string, string | undefined>>;

/** What the shims of one run are given. */
export interface ShimContext {
  readonly policy: Policy;
  /** The user's environment. */
  readonly env: Env;
  /** The token that the persona's commands have for its forge. */
  readonly forgeToken?: string | undefined;
  /** The user's bash, for the first line of a script. */
  readonly bash: string;
  /** Commands run in the OS sandbox. Otherwise they run no unseen code, and nothing is mounted. */
  readonly isolated: boolean;
  /** An empty folder that commands can read, at this same path, and cannot change. */
  readonly folder: string;
  /** An empty folder that commands can write, at this same path. Nothing in it can be trusted. */
  readonly scratch: string;
  /** Listens on the loopback that commands see, and resolves to the port. */
  listen(onConnection: (socket: Socket) => void): Promise<number>;
  /** Why a program cannot create, change or remove this absolute path, if it cannot. */
  whyLocked(path: string): Decision | undefined;
  /** Why a program cannot see this absolute path's real contents, if it cannot. */
  whyHidden(path: string): Decision | undefined;
  /** Globs from the project root, with `*`, `?`, `[…]` and `**`, of what the persona may not read. */
  readonly hiddenGlobs: readonly string[];
  /** The absolute paths in the project that exist now and are hidden, or are locked. A folder stands for all in it. */
  existing(): { readonly hidden: readonly string[]; readonly locked: readonly string[] };
  /** The top of the linked worktree, inside the project, that holds this absolute path. */
  worktreeOf(path: string): string | undefined;
  /** How the worktree at this absolute path can go, if git cannot remove it alone. */
  planRemoval(top: string): WorktreeRemoval | undefined;
  /** Tells the model, when the command ends, and the event stream. */
  report(block: Block): void;
}

/** Stands between a command and the programs that a persona's rules are about, git above all. */
export interface Shims {
  /**
   * Before each command. `approved` is the ask rule that a person has just said yes to, if any.
   * The yes also covers the other asks that `line`, the shell line that they saw, matches.
   */
  prepare(
    command: string,
    env: Env,
    approved: string | undefined,
    line?: string,
  ): Promise<{ env: Env; mounts: Mount[] }>;
  /** After each command. */
  finish(): Promise<void>;
}
