import type { Diagnostic } from "../diagnostics.js";
import type { FileSystem } from "../file-system.js";
import type { Persona, Verdict } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import type { ProgramTable } from "../shell/programs/program.js";
import type { Host, ToolCall, ToolInfo, ToolTable } from "../tools/types.js";

/** A verdict with its explanation. */
export interface Decision {
  readonly verdict: Verdict;
  /** The deciding rule as written, or the key whose list has no match. Null when nothing limits the call. */
  readonly rule: string | null;
  readonly reason: string;
  /** What would work instead. Null when the call is allowed. */
  readonly hint: string | null;
  /**
   * When present, the host must run the call with this input instead: it has the absolute paths
   * that were checked, or leaves denied files out of a search.
   */
  readonly input?: Readonly<Record<string, unknown>>;
  /** For a guard: the allows with `max_calls` that the call uses up. */
  readonly counted?: readonly Rule[];
}

/** How far a persona may use one tool. */
export interface ToolAccess {
  /** `conditional` when the verdict depends on the arguments, or needs approval. */
  readonly access: "allowed" | "conditional" | "hidden";
  readonly rule: string | null;
  readonly reason: string;
}

/** Options of `createPolicy`. */
export interface PolicyOptions {
  /** Makes this the policy of one run: all its guards count `max_calls` here. */
  readonly tally?: CallTally | undefined;
  /** Where all its guards, and its sandbox, write what became of each call. */
  readonly log?: CallLog | undefined;
  /** The project root, which path patterns are relative to. Defaults to the working directory. */
  readonly root?: string;
  readonly fs?: FileSystem;
  /** More path patterns that only a rule naming them may write, such as a host's settings. */
  readonly protect?: readonly string[];
  /** What more programs do with their arguments. An entry replaces the built-in one of its name. */
  readonly programs?: ProgramTable;
  /** Called when `filter` leaves no tools, or falls back to all of them. */
  readonly onWarning?: (warning: Diagnostic) => void;
}

/** A persona, compiled for deciding. */
export interface Policy {
  /** Where its guards count `max_calls`. Without one, each guard counts by itself. */
  readonly tally?: CallTally | undefined;
  /** Where its guards log. Without one, nothing is logged. */
  readonly log?: CallLog | undefined;
  readonly persona: Persona;
  /** The absolute project root. */
  readonly root: string;
  /** The `protect` and `programs` that it was created with. */
  readonly protect?: readonly string[] | undefined;
  readonly programs?: ProgramTable | undefined;
  /**
   * The tools that the model should be offered. Pass all of the host's tools at once: `check`
   * and `access` go by the annotations and schemas seen here, so a hidden tool stays uncallable.
   * A guard passes its `host`, and so neither sees nor changes what was passed without one.
   */
  filter<Tool extends string | ToolInfo>(tools: readonly Tool[], host?: Host): Tool[];
  /** The skills that the model should be offered. */
  filterSkills(skills: readonly string[]): string[];
  access(tool: string, host?: Host): ToolAccess;
  /** Decides one call. It never throws: a call that cannot be judged is denied. */
  check(call: ToolCall): Decision;
  /** Holds a path that no tool is asked for, such as an MCP resource, to the denies and asks only. */
  checkPath(path: string, access: "read" | "write"): Decision;
}

/** Counts the calls that each allow with `max_calls` has granted. A key stands for one rule. */
export interface CallTally {
  count(key: string): number;
  /** Counts one more call, unless there are `limit` already. */
  take(key: string, limit: number): boolean;
  /** Takes back a call that did not run. */
  giveBack(key: string): void;
}

/** Who had the last word on a call. */
export type Decider = "policy" | "person" | "host" | "sandbox";

/** What has become of a call so far. */
export interface LogEntry {
  readonly call: ToolCall;
  /** The host's tool table, if the call is in its names. */
  readonly table?: ToolTable | undefined;
  readonly decision: Decision;
  readonly by: Decider;
  /** The rules that the check relied on. */
  readonly needed?: ReadonlySet<Rule> | undefined;
}

/** One persona's part of a run's log. It never throws. */
export interface CallLog {
  /** Writes a call's record at once. The result replaces it, or with no entry removes it. */
  add(entry: LogEntry): (entry?: LogEntry) => void;
}
