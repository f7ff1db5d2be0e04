import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  createPolicy,
  type Persona,
  PersonaError,
  parseCall,
  parsePersona,
} from "@personakit/core";
import { checkAsRun } from "@personakit/core/internal";
import { NO_PERSONA } from "../find-persona.js";
import { Scope } from "../search/scope.js";
import type { DiscoveryOptions } from "../types.js";
import type { LimitKeys, WrittenRule } from "./types.js";

/** mew's rule, so that the file loads there too. */
const NAME = /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** Rules under one comment. */
export interface RuleGroup {
  readonly comment?: string;
  readonly rules: readonly WrittenRule[];
}

/** What a new file says. */
export interface Contents {
  readonly description: string;
  readonly parents: readonly string[];
  readonly prompt: string;
  /** The prompt adds to that of the parent or the host. */
  readonly appends: boolean;
  readonly allow: readonly RuleGroup[];
  readonly ask?: readonly RuleGroup[];
  readonly deny?: readonly RuleGroup[];
  readonly ignoresCase?: boolean;
  readonly sandbox?: Readonly<Record<string, unknown>>;
  /** Calls for `tests`. One is written only if it gets that verdict. */
  readonly tests?: Partial<Record<"allow" | "ask" | "deny", readonly string[]>>;
}

const SANDBOX_COMMENTS: Readonly<Record<string, string>> = {
  allowed_domains: "The only hosts that commands and fetches reach. Remove the key for no limit.",
  writable: "Commands may change these too. The file tools may not.",
};

const MAX_TESTS = 6;

/** A persona file that does not exist yet. */
export class NewFile {
  readonly name: string;
  readonly path: string;
  readonly scope: Scope;

  /** @throws PersonaError when the name is unfit, or a file of the project or the user has it. */
  constructor(name: string, options: DiscoveryOptions) {
    if (!NAME.test(name) || NO_PERSONA.test(name)) {
      const message = `${JSON.stringify(name)} cannot name a new persona. Use up to 64 lower-case letters, digits and hyphens, as in doc-writer, other than none and default.`;
      throw PersonaError.of("invalid-name", message);
    }
    this.name = name;
    this.scope = new Scope(options);
    this.path = join(this.scope.root, ".mew", "personas", name, "PERSONA.md");
    const candidate = this.scope.catalog().winner(name);
    if (candidate && candidate.index.source !== "built-in") throw taken(candidate.declaration.path);
  }

  /** The persona that the file would hold, merged with its parents. */
  load(contents: Contents): Persona {
    const own = parsePersona(this.#render({ ...contents, tests: {} }), { path: this.path });
    return this.scope.withParents(own, this.path).persona;
  }

  /** The file's text, with the tests that pass. */
  text(contents: Contents): string {
    const check = checkAsRun(createPolicy(this.load(contents), { root: this.scope.root }));
    const tests = Object.entries(contents.tests ?? {}).map(([verdict, calls]) => [
      verdict,
      [...new Set(calls)]
        .filter((call) => check(parseCall(call)).verdict === verdict)
        .slice(0, MAX_TESTS),
    ]);
    return this.#render({ ...contents, tests: Object.fromEntries(tests) });
  }

  #render({ description, parents, prompt, appends, sandbox = {}, tests = {}, ...rules }: Contents) {
    const permissions = [
      ...list("allowed_tools", rules.allow),
      ...list("ask", rules.ask ?? []),
      ...list("deny", rules.deny ?? []),
      ...(rules.ignoresCase ? ["  ignore_case: true # in denied paths, as in the settings"] : []),
    ];
    const sandboxKeys = Object.entries(sandbox).flatMap(([key, value]) => [
      ...(Object.hasOwn(SANDBOX_COMMENTS, key) ? [`  # ${SANDBOX_COMMENTS[key]}`] : []),
      `  ${yaml(key)}: ${yaml(value)}`,
    ]);
    const calls = Object.entries(tests).flatMap(([key, each]) => list(key, [{ rules: each }]));
    return [
      "---",
      `name: ${yaml(this.name)}`,
      `description: ${yaml(description)}`,
      `extends: ${yaml(parents)}`,
      ...(appends ? ["prompt_mode: append"] : []),
      "# Deny wins, then ask, then allow. Anything else is refused.",
      ...(permissions.length > 0
        ? ["permissions:", ...permissions]
        : ["# permissions:  # these add to the parent's", '#   ask: ["Bash(git push *)"]']),
      ...(sandboxKeys.length > 0 ? ["sandbox:", ...sandboxKeys] : []),
      ...(calls.length > 0
        ? [`# What you expect of the rules. Run: persona test ${this.name}`, "tests:", ...calls]
        : []),
      "---",
      "",
      prompt,
      "",
    ].join("\n");
  }
}

function list(key: string, groups: readonly RuleGroup[]): string[] {
  const lines = groups.flatMap(({ comment, rules }) => [
    ...(comment && rules.length > 0 ? [`    # ${comment}`] : []),
    ...rules.map((rule) => `    - ${yaml(rule)}`),
  ]);
  return lines.length > 0 ? [`  ${key}:`, ...lines] : [];
}

/** A value on one line. Text is quoted unless it is one plain word, so that it always stays text. */
function yaml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(yaml).join(", ")}]`;
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).map(([key, each]) => `${yaml(key)}: ${yaml(each)}`);
    return `{ ${entries.join(", ")} }`;
  }
  const isPlain =
    typeof value === "string" &&
    /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][\w-]*$/i.test(value);
  if (isPlain) return value;
  return JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A persona of these `permissions` alone. */
export function personaWith(permissions: LimitKeys["permissions"]): Persona {
  return parsePersona(`---\n${JSON.stringify({ name: "draft", permissions })}\n---\n`);
}

function taken(file: string): PersonaError {
  const message = "A persona of that name exists. Edit it, or choose another name.";
  return PersonaError.of("persona-exists", message, { file });
}

/**
 * Writes a draft to its path.
 *
 * @throws PersonaError when a file is there already.
 */
export function savePersona({
  path,
  text,
}: {
  readonly path: string;
  readonly text: string;
}): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EEXIST") throw taken(path);
    throw PersonaError.of("unwritable-file", `Cannot write it: ${message}`, { file: path });
  }
}
