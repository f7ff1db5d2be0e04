import { createBlanker, isMapping } from "@personakit/core/internal";
import { allowsAnyCommand } from "./command-pattern.js";
import type { LimitKeys, WrittenRule } from "./types.js";

/** The rules of several settings files together. */
export interface Settings {
  readonly allow: readonly WrittenRule[];
  readonly ask: readonly WrittenRule[];
  readonly deny: readonly WrittenRule[];
  readonly ignoresCase: boolean;
  readonly sandbox: Readonly<Record<string, unknown>>;
  /** The allows that were left out, since they allow any command. */
  readonly tooWide: readonly string[];
  /** The allows that were left out, since they hold a secret, with a star in its place. */
  readonly withSecrets: readonly string[];
}

/** A rule without its long form. */
export function textOf(rule: WrittenRule): string {
  return typeof rule === "string" ? rule : rule.rule;
}

/** The pattern of a shell rule. */
export function commandOf(rule: WrittenRule): string | undefined {
  return /^Bash\((.*)\)$/s.exec(textOf(rule))?.[1];
}

function isTooWide(rule: WrittenRule): boolean {
  const command = commandOf(rule);
  return command === undefined ? /^(?:Bash|\*)$/.test(textOf(rule)) : allowsAnyCommand(command);
}

const blank = createBlanker({});

/** A shell rule with a star for each secret in it. Undefined if it has none. */
function starSecrets(rule: WrittenRule): string | undefined {
  // A wildcard, like a variable, only says where a secret goes.
  const command = commandOf(rule)?.replace(/:\*$/, " *").replaceAll("*", "$WILDCARD") ?? "";
  const blanked = blank(command);
  if (blanked === command) return undefined;
  return `Bash(${blanked.replace(/(?:\$WILDCARD|REDACTED)+/g, "*")})`;
}

/** Joins settings as a host joins its files: lists add up. */
export function mergeSettings(all: readonly LimitKeys[]): Settings {
  const { permissions = {}, sandbox = {} } = all.reduce<unknown>(join, {}) as LimitKeys;
  const { allowed_tools: written = [], ask = [], deny = [] } = permissions;
  const allow = written.filter((rule) => !starSecrets(rule));
  const widen = (rule: WrittenRule) => starSecrets(rule) ?? rule;
  return {
    allow: allow.filter((rule) => !isTooWide(rule)),
    ask: ask.map(widen),
    deny: deny.map(widen),
    ignoresCase: permissions.ignore_case === true,
    sandbox: { ...sandbox },
    tooWide: allow.filter(isTooWide).map(textOf),
    withSecrets: written.flatMap((rule) => starSecrets(rule) ?? []),
  };
}

function join(first: unknown, second: unknown): unknown {
  if (Array.isArray(first) && Array.isArray(second))
    return [...new Map([...first, ...second].map((each) => [JSON.stringify(each), each])).values()];
  if (!isMapping(first) || !isMapping(second)) return second ?? first;
  const keys = [...new Set([...Object.keys(first), ...Object.keys(second)])];
  return Object.fromEntries(keys.map((key) => [key, join(first[key], second[key])]));
}
