import { isMapping } from "@personakit/core/internal";
import { allowsAnyCommand } from "./command-pattern.js";
import type { LimitKeys, WrittenRule } from "./types.js";

/** The rules of several settings files together. */
export interface Settings {
  readonly allow: readonly WrittenRule[];
  readonly ask: readonly WrittenRule[];
  readonly deny: readonly WrittenRule[];
  readonly sandbox: Readonly<Record<string, unknown>>;
  /** The allows that were left out, since they allow any command. */
  readonly tooWide: readonly string[];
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

/** Joins settings as a host joins its files: lists add up. */
export function mergeSettings(all: readonly LimitKeys[]): Settings {
  const { permissions = {}, sandbox = {} } = all.reduce<unknown>(join, {}) as LimitKeys;
  const { allowed_tools: allow = [], ask = [], deny = [] } = permissions;
  return {
    allow: allow.filter((rule) => !isTooWide(rule)),
    ask,
    deny,
    sandbox: { ...sandbox },
    tooWide: allow.filter(isTooWide).map(textOf),
  };
}

function join(first: unknown, second: unknown): unknown {
  if (Array.isArray(first) && Array.isArray(second))
    return [...new Map([...first, ...second].map((each) => [JSON.stringify(each), each])).values()];
  if (!isMapping(first) || !isMapping(second)) return second ?? first;
  const keys = [...new Set([...Object.keys(first), ...Object.keys(second)])];
  return Object.fromEntries(keys.map((key) => [key, join(first[key], second[key])]));
}
