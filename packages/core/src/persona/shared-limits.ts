import type { Diagnostic } from "../diagnostics.js";
import { compileWildcard } from "./matching/wildcard.js";
import type { Persona } from "./persona.js";

type Limits = Pick<
  Persona,
  "skills" | "allowedDomains" | "transitions" | "maxTurns" | "ignoresCase"
>;
type Names = readonly string[] | undefined;
type Covers = (entry: string, name: string) => boolean;

const isSame: Covers = (entry, name) => entry === name;
const isSamePersona: Covers = (entry, name) => entry.toLowerCase() === name.toLowerCase();
/** No wildcard opens a port of the user's machine. */
const coversHost: Covers = (entry, host) =>
  entry === host || (entry.includes("*") && !host.includes(":") && compileWildcard(entry)(host));

/**
 * The skills, hosts, transitions and turns of a child: its own, or else what all its parents allow, so
 * that their order cannot lift a limit. Warns when that takes away something a parent lists.
 */
export function inheritLimits(
  child: Persona,
  parents: readonly Persona[],
  diagnostics: Diagnostic[],
): Limits {
  const shared = (key: string, read: (parent: Persona) => Names, covers: Covers): Names => {
    const lists = parents.map(read).filter((list) => list !== undefined);
    if (lists.length < 2) return lists[0];
    const names = new Set(lists.flat());
    for (const list of lists) {
      const listed = new Set(list);
      for (const name of names)
        if (!listed.has(name) && !list.some((entry) => covers(entry, name))) names.delete(name);
    }
    if (lists.some((list) => list.some((name) => !names.has(name)))) {
      const message = `The parents differ in \`${key}\`, so only what all of them allow is kept: [${[...names].join(", ")}]. Write \`${key}\` here to choose.`;
      const place = child.extendsAt ?? { file: child.path };
      diagnostics.push({ severity: "warning", code: "parents-differ", message, ...place });
    }
    return [...names];
  };
  const transitions = (): Limits["transitions"] => {
    const blocks = parents.flatMap((parent) => parent.transitions ?? []);
    if (blocks.length < 2) return blocks[0];
    return {
      allowed: shared("mew.transitions", (parent) => parent.transitions?.allowed, isSamePersona),
      confirm: blocks.some(({ confirm }) => confirm !== false),
    };
  };
  const turns = parents.flatMap(({ maxTurns }) => maxTurns ?? []);
  return {
    ignoresCase: [child, ...parents].some(({ ignoresCase }) => ignoresCase) || undefined,
    maxTurns: child.maxTurns ?? (turns.length > 0 ? Math.min(...turns) : undefined),
    skills: child.skills ?? shared("skills", ({ skills }) => skills, isSame),
    allowedDomains:
      child.allowedDomains ??
      shared("sandbox.allowed_domains", ({ allowedDomains }) => allowedDomains, coversHost),
    transitions: child.transitions ?? transitions(),
  };
}
