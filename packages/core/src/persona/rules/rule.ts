import type { Place } from "../../diagnostics.js";

/** The part of a rule in brackets. The tool decides its kind. */
export interface Scope {
  readonly kind: "path" | "command" | "domain" | "name";
  readonly pattern: string;
}

/** A parsed `Tool` or `Tool(scope)`, with the place where it is written. */
export interface Rule extends Place {
  /** As written. */
  readonly text: string;
  /** The tool's canonical name, or a glob over names. */
  readonly tool: string;
  /** Absent for `Tool` and `Tool(*)`. */
  readonly scope?: Scope;
}
