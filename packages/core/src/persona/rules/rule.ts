import type { Place } from "../../diagnostics.js";

/** The part of a rule in brackets. The tool decides its kind. */
export interface Scope {
  readonly kind: "path" | "command" | "domain" | "name";
  readonly pattern: string;
  /** The rule has no brackets, and covers every path or host but those under `except`. */
  readonly implied?: boolean;
}

/** A value that an argument can be compared with. */
export type Scalar = string | number | boolean | null;

/** What one argument must be. It has `values`, a `pattern`, or one or both bounds. */
export interface Condition {
  /** Dots reach into objects. */
  readonly argument: string;
  readonly values?: readonly Scalar[];
  readonly minimum?: number;
  readonly maximum?: number;
  /** A regular expression in RE2's syntax, for the whole value. */
  readonly pattern?: string;
}

/** A parsed `Tool` or `Tool(scope)`, with the place where it is written. */
export interface Rule extends Place {
  /** As written. In the long form, the value of `rule`. */
  readonly text: string;
  /** The tool's canonical name, or a glob over names. */
  readonly tool: string;
  /** Absent for `Tool` and `Tool(*)`. */
  readonly scope?: Scope;
  /** The rule holds only for calls whose arguments meet all of these. */
  readonly when?: readonly Condition[];
  /** Path patterns, or hosts for a domain rule, that this rule alone leaves out. */
  readonly except?: readonly string[];
  /** How many calls an allow grants in one run or MCP session. */
  readonly maxCalls?: number;
  /** The author's words, for the model's refusal. */
  readonly reason?: string;
}
