import { groupBy } from "@personakit/core/internal";
import { familyOf } from "./command-pattern.js";
import { soundsHardToUndo } from "./hard-to-undo.js";
import { EVERYDAY_RULES, kinOf } from "./kin.js";
import { commandOf } from "./merge-settings.js";
import { Counts, type Needs } from "./needs.js";
import { EVERYWHERE, SCRATCH, widenScopes } from "./write-scopes.js";

/** With fewer shell calls, what was seen is taken for the whole job. With more, for a sample of it. */
const LONG_RECORD = 100;

/** The rules that the calls want. */
export interface Wanted {
  /** The most useful first. Some are only of a kind with those that calls need. */
  readonly ranked: readonly string[];
  /** How many calls need each. */
  readonly seen: Counts;
  /** The rules that stand for all subcommands of a program, or all scripts of a folder. */
  readonly families: ReadonlySet<string>;
}

/** Ranks the rules that calls need, without those that another one covers. `isOpen`: no deny refuses it. */
export function wantedRules(needs: Needs, isOpen: (rule: string) => boolean): Wanted {
  const isLong = needs.shellCalls >= LONG_RECORD;
  const wider = isLong ? widerRules([...needs.rules.keys()]) : new Map<string, string>();
  const rules = new Set([...needs.rules.keys(), ...(isLong ? EVERYDAY_RULES : [])]);
  const seen = new Counts();
  for (const [rule, count] of needs.rules)
    seen.add(wider.get(rule) ?? coveringRule(rule, rules) ?? rule, count);
  const written = needs.writes.get("Write") ?? new Counts();
  const scopes = widenScopes([...written.keys()], isLong && isScattered(written));
  for (const [tool, counts] of needs.writes)
    for (const [scope, count] of counts) seen.add(`${tool}(${scopes.get(scope)})`, count);

  const worth = new Counts(seen);
  if (isLong) {
    const present = new Set(seen.keys());
    for (const [rule, weight] of kinOf(new Counts([...needs.rules, ...seen])))
      if (!coveringRule(rule, present) && isOpen(rule)) worth.add(rule, weight);
    const scratch = `Write(${SCRATCH})`;
    if ((seen.has("Bash(mkdir *)") || written.size > 0) && isOpen(scratch)) worth.add(scratch, 1.5);
  }
  return { ranked: worth.ranked(), seen, families: new Set(wider.values()) };
}

/** When many writes were the only one in their folder, the next is likely to be in yet another. */
function isScattered(written: Counts): boolean {
  const counts = [...written].filter(([scope]) => scope !== SCRATCH).map(([, count]) => count);
  const lone = counts.filter((count) => count === 1).length;
  return lone >= 3 && lone * 10 > counts.reduce((sum, count) => sum + count, 0);
}

/** A program that is used in many ways will be used in more, so it gets one rule. */
function widerRules(rules: readonly string[]): Map<string, string> {
  const members = rules.flatMap((rule) => {
    const command = commandOf(rule);
    const family = command === undefined ? undefined : familyOf(command);
    return family && !soundsHardToUndo(command ?? "") ? [{ rule, ...family }] : [];
  });
  return new Map(
    [...groupBy(members, ({ pattern }) => [pattern]).values()].flatMap((group) =>
      group.every(({ minMembers }) => group.length >= minMembers)
        ? group.map(({ rule, pattern }) => [rule, `Bash(${pattern})`] as const)
        : [],
    ),
  );
}

/** The shortest other rule whose words start this one's. */
function coveringRule(rule: string, others: ReadonlySet<string>): string | undefined {
  const command = commandOf(rule);
  // An option that loads code has to be spelt, and what is hard to undo needs its ask.
  if (command === undefined || / -\S*\w\*$/.test(command) || soundsHardToUndo(command))
    return undefined;
  const words = command.split(" ");
  if (/^-[cC]$/.test(words[1] ?? "")) return undefined;
  return words
    .map((_, at) => `Bash(${words.slice(0, at + 1).join(" ")} *)`)
    .find((other) => other !== rule && others.has(other));
}

/** What commands may change, beyond what the rules for `Write` cover. */
export function writableOf(needs: Needs, rules: readonly string[]): string[] {
  if (rules.includes(`Write(${EVERYWHERE})`)) return [];
  const open = [...needs.programWrites.keys()].filter(
    (scope) => !rules.includes(`Write(${scope})`),
  );
  if (open.includes(EVERYWHERE)) return [EVERYWHERE];
  return [...new Set(widenScopes(open).values())].sort();
}
