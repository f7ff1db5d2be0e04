import type { Socket } from "node:net";
import type { Borrowed, Policy } from "@personakit/core";
import type { Block } from "./block.js";
import type { FilePlan } from "./files/file-plan.js";
import type { TempView } from "./files/temp-view.js";
import type { Mount } from "./mount.js";
import type { NetworkPlan } from "./network/network-plan.js";
import type { RunFolder } from "./run-folder.js";
import type { Env } from "./shims/context.js";

/** A command, with the environment that it is to see. */
export interface Command {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Env;
  /** More for this one command to see. */
  readonly mounts: readonly Mount[];
  /** It would share the user's terminal, into which a program can push keystrokes. */
  readonly hasTerminal: boolean;
}

/** How to start a command so that it is held. */
export interface Wrapped {
  readonly argv: readonly string[];
  readonly env: Env;
  /** A file to open as its descriptor 4. */
  readonly argsFile?: string;
  /** Whether its output says that it never started, because a path to hide went away just before. */
  lostMountPoint?(output: string): boolean;
  /** To be called once it has ended. */
  finish(): Promise<void>;
}

/** What one system's sandbox is given. */
export interface IsolationContext {
  readonly policy: Policy;
  readonly files: FilePlan;
  readonly temp: TempView;
  readonly network: NetworkPlan;
  readonly folder: RunFolder;
  /** The user's environment. */
  readonly env: Env;
  /** Folders and files of the host's that commands need, at their own paths. */
  readonly shared: readonly Mount[];
  readonly borrowed?: Borrowed | undefined;
  report(block: Block): void;
}

/** One system's way to hold commands, for one run. */
export interface Isolation {
  /** Listens on the loopback that commands see, and resolves to the port. */
  listen(onConnection: (socket: Socket) => void): Promise<number>;
  wrap(command: Command): Promise<Wrapped>;
  /** Whether commands see a stand-in at this path. */
  hides(path: string): boolean;
  /** Notes that a file tool, which runs outside, may write this path. */
  expect(path: string): void;
  /** Ends every process that the run has started. */
  close(): Promise<void>;
}
