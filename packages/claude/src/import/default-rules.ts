import type { Verdict } from "@personakit/core";
import { confine, READ_ONLY_COMMANDS } from "./command-rules.js";
import { askOutside } from "./path-rules.js";
import { type ImportedRule, textOf } from "./translation.js";

/** The three lists of `permissions`. */
export type Rules = Record<Verdict, ImportedRule[]>;

/** The items, each only once. */
export const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

/** The scopes of the rules on a tool. */
export function scopesOf(rules: readonly ImportedRule[], tool: string): string[] {
  const texts = rules.map(textOf).filter((text) => text.startsWith(`${tool}(`));
  return texts.map((text) => text.slice(tool.length + 1, -1));
}

/** Adds what Claude Code allows, and asks about, in these working folders with no rule saying so. */
export function withDefaults({ allow, ask, deny }: Rules, folders: readonly string[]): Rules {
  const reach = (tool: string): string[] =>
    distinct([
      ...folders.map((folder) => `${folder}/**`),
      ...scopesOf(allow, tool).filter((glob) => !glob.startsWith("./")),
    ]);
  const [reads, writes] = [reach("Read"), reach("Write")];
  const closed = new Set<unknown>([...deny, ...ask]);
  const isUnsaid = (tool: string) => !closed.has(tool) && !allow.includes(tool);
  const allows = [
    ...(closed.has("Read") ? [] : ["Read"]),
    // A credential store opens only to an allow that names it.
    ...allow.filter((rule) => !/^Read\((?!~\/\.)/.test(textOf(rule))),
    ...(isUnsaid("Bash") ? READ_ONLY_COMMANDS.filter((rule) => !closed.has(rule)) : []),
  ];
  return {
    allow: distinct(allows.map((rule) => confine(rule, reads, writes))),
    ask: distinct([...ask, ...(isUnsaid("Read") ? [askOutside(reads)] : [])]),
    deny: distinct(deny),
  };
}
