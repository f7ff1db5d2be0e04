import type { Diagnostic, Place } from "../diagnostics.js";
import type { Rule } from "./rules/rule.js";

/** Unattended, `ask` is a refusal. */
export type Verdict = "allow" | "ask" | "deny";

/** One block of a persona that says what is allowed. */
export interface AllowList {
  /** The key that declared it, such as `permissions.allowed_tools` or `toolFilter`. */
  readonly key: string;
  /** With no rules and no `readOnly`, the list allows nothing. */
  readonly rules: readonly Rule[];
  /** What the persona may ask for needs no allow in this list, as in a `permissions` block. */
  readonly grantsAsks?: boolean;
  /** Also allows every read-only tool (`toolFilter.preset: readonly`). */
  readonly readOnly?: boolean;
  /** The list is ignored when it matches none of a host's tools (`toolFilter.fallback: all`). */
  readonly fallback?: "all";
}

/** A call under `tests`, with the place where it is written. */
export interface PersonaTest extends Place {
  /** As written, such as `Bash(git diff | head)`. `parseCall` reads it. */
  readonly call: string;
  readonly expected: Verdict;
}

/** What a persona opens to the programs that it starts, beyond its rules. Each part widens access. */
export interface SandboxSettings {
  /** Path patterns that programs may write, although the file tools may not. */
  readonly writable?: readonly string[];
  /** The same for reading. */
  readonly readable?: readonly string[];
  /** For a file that the persona may not read, the file that programs see in its place. */
  readonly standIns?: Readonly<Record<string, string>>;
  readonly env?: {
    /** Variables that reach commands although they look secret. `*` matches anything. */
    readonly pass?: readonly string[];
    readonly set?: Readonly<Record<string, string>>;
  };
  /** Where each key is written, by its name under `sandbox`, such as `env.set`. */
  readonly places?: Readonly<Record<string, Place>>;
}

/** One persona's share of a prompt that `prompt_mode: append` has joined. */
export type PromptPart = Pick<Persona, "prompt" | "template" | "path" | "files">;

/** A prompt, a model and limits on tools. Every format becomes this, deeply frozen. */
export interface Persona {
  readonly name: string;
  readonly description?: string;
  /** The system prompt, not yet rendered. */
  readonly prompt: string;
  /** Whether `prompt`, or a part of it, is a template. */
  readonly template: boolean;
  /** `prompt` follows the host's own prompt, or a parent's while `extends` is unresolved. Absent, it replaces it. */
  readonly promptMode?: "append";
  /** Present when `prompt` joins the prompts of several personas. Each is rendered apart. */
  readonly promptParts?: readonly PromptPart[];
  readonly model?: string;
  readonly temperature?: number;
  /** The name of the adapter that should run it. */
  readonly adapter?: string;
  /** The parent's name, or the names of several, until `extendPersona` has merged them. */
  readonly extends?: string | readonly string[];
  /** Where `extends` is written. */
  readonly extendsAt?: Place;
  /** How many times the model may reply to one prompt. Each round of tool calls is one reply. */
  readonly maxTurns?: number;

  /** A call must pass every list. No lists means no allow limit. */
  readonly allow: readonly AllowList[];
  /** Present when it lists no tools and refuses by default: what holds unless a parent decides. */
  readonly defaultAllow?: AllowList;
  readonly ask: readonly Rule[];
  /** `permissions.deny`, and the scoped entries of any name list. */
  readonly deny: readonly Rule[];
  /** Unscoped entries of `tools_deny`, `exclude` and `disallowedTools`: just those tools go. */
  readonly remove: readonly Rule[];
  /** Path denies and asks ignore letter case, also where the file system does not. */
  readonly ignoresCase?: boolean;
  /** The skills that it may use. Absent means all. */
  readonly skills?: readonly string[];
  /** The hosts that it may reach, in lower case. Absent means no network limit. */
  readonly allowedDomains?: readonly string[];
  readonly sandbox?: SandboxSettings;
  readonly tokenScopes: readonly string[];
  /** The personas that a model may switch to from this one. */
  readonly transitions?: { readonly allowed?: readonly string[]; readonly confirm?: boolean };

  /** The verdicts that its author expects. They are never inherited. */
  readonly tests: readonly PersonaTest[];
  /** Harmless keys that Personakit does not act on. */
  readonly metadata: Readonly<Record<string, unknown>>;
  /** The file that declares it, as the caller named it. */
  readonly path?: string;
  /** Every file that it was built from, parents and prompt files included. Absolute. */
  readonly files: readonly string[];
  /** Warnings from loading. */
  readonly diagnostics: readonly Diagnostic[];
}
