import type { Diagnostic } from "@personakit/core";
import type { DiscoveryOptions } from "../types.js";

/** A call that really ran. */
export interface ObservedCall {
  readonly tool: string;
  readonly input?: Readonly<Record<string, unknown>> | undefined;
  /** The folder that it ran in. Defaults to `project`. */
  readonly cwd?: string | undefined;
  /** The root of its checkout, on whatever machine. Defaults to this project's. */
  readonly project?: string | undefined;
}

/** A rule as a file holds it: its text, or the long form. */
export type WrittenRule =
  string | { readonly rule: string; readonly when?: object; readonly except?: readonly string[] };

/** Frontmatter keys that limit a persona, such as those made from a host's settings. */
export interface LimitKeys {
  readonly permissions?: {
    readonly allowed_tools?: readonly WrittenRule[];
    readonly ask?: readonly WrittenRule[];
    readonly deny?: readonly WrittenRule[];
    readonly ignore_case?: boolean;
  };
  readonly sandbox?: object;
}

/** Options of `createPersona`. */
export interface StarterOptions extends DiscoveryOptions {
  /** Personas and rule sets to build on. */
  readonly extends?: readonly string[] | undefined;
}

/** Options of `draftPersona`. */
export interface DraftOptions extends StarterOptions {
  /** Read once, in bounded memory. */
  readonly calls?: AsyncIterable<ObservedCall> | Iterable<ObservedCall>;
  /** Their asks and denies all stay, and no call widens the draft past them. */
  readonly settings?: readonly LimitKeys[];
}

/** A drafted persona file. */
export interface Draft {
  /** Where `savePersona` writes it. */
  readonly path: string;
  readonly text: string;
  /** How many calls were read. */
  readonly calls: number;
  /** How many rules the file holds, and how many it has with those of its parents. */
  readonly rules: { readonly written: number; readonly total: number };
  /** What was left out or narrowed, and why. */
  readonly diagnostics: readonly Diagnostic[];
}
