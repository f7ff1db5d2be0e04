import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { textCover } from "../policy/cover/cover.js";
import { grantedBy } from "../policy/tool-plan.js";
import { findBuiltInTool } from "../tools/built-in-tools.js";
import type { GroupedPersona, RuleGroup } from "./grouped-persona.js";

/** With more globs of one beginning than this, one of them is taken to overlap. */
const MAX_COMPARED = 100;

/**
 * Finds the dropped denies and asks that may have held a tool which no sample stands for. A dropped
 * `*delete*` matters under `mcp__db__*`, though no sample is matched by both.
 */
export function liftedFromUnseen(
  from: Persona,
  { persona: to, certainLists }: GroupedPersona,
): RuleGroup[] {
  const reaches = certainLists.map((list) => reachOf(list, to));
  const key = ({ tool, scope }: Rule) => `${tool}(${scope?.pattern})`;
  const dropped = (old: readonly Rule[], kept: readonly Rule[]): Rule[] => {
    const same = new Set(kept.map(key));
    const gone = old.filter(
      (rule) => !same.has(key(rule)) && !(rule.scope && findBuiltInTool(rule.tool)),
    );
    if (gone.length === 0) return [];
    const whole = textCover(
      kept.filter(({ scope }) => !scope).map(({ tool }) => tool.toLowerCase()),
    );
    return gone.filter(
      ({ tool }) => !whole(tool.toLowerCase()) && reaches.every((mayReach) => mayReach(tool)),
    );
  };
  const denies = [...to.deny, ...to.remove];
  return [
    { kind: "deny", rules: dropped([...from.deny, ...from.remove], denies) },
    { kind: "ask", rules: dropped(from.ask, [...denies, ...to.ask]) },
  ];
}

/** Tests whether a list's globs or preset may allow a tool that a name or glob matches. */
function reachOf(list: AllowList, persona: Persona): (tool: string) => boolean {
  const allows = grantedBy(list, persona);
  const globs = new Set(allows.map(({ tool }) => tool).filter((tool) => tool.includes("*")));
  let overlaps: ((glob: string) => boolean) | undefined;
  return (tool) => {
    if (list.readOnly && !findBuiltInTool(tool)) return true;
    overlaps ??= overlapWith(globs);
    // A deny may leave out `mcp__server__`.
    return overlaps(tool) || (!tool.startsWith("mcp__") && overlaps(`mcp__*__${tool}`));
  };
}

/** The test is false when the fixed ends of a glob rule out any name in common with the others. */
function overlapWith(globs: Iterable<string>): (glob: string) => boolean {
  const byHead = new Map<string, string[]>();
  const byStartOfHead = new Map<string, string[]>();
  const file = (tails: Map<string, string[]>, key: string, tail: string) =>
    tails.get(key)?.push(tail) ?? tails.set(key, [tail]);
  for (const glob of globs) {
    const { head, starts, tail } = endsOf(glob);
    file(byHead, head, tail);
    for (const start of starts) file(byStartOfHead, start, tail);
  }
  return (glob) => {
    const { head, starts, tail } = endsOf(glob);
    const fits = (other: string) => tail.endsWith(other) || other.endsWith(tail);
    return [byStartOfHead.get(head), ...starts.map((start) => byHead.get(start))].some(
      (tails) => tails && (tails.length > MAX_COMPARED || tails.some(fits)),
    );
  };
}

function endsOf(glob: string): { head: string; starts: string[]; tail: string } {
  const parts = glob.toLowerCase().split("*");
  const [head = "", tail = ""] = [parts[0], parts.at(-1)];
  const starts = Array.from({ length: head.length + 1 }, (_, length) => head.slice(0, length));
  return { head, starts, tail };
}
