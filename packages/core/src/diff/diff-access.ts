import { nodeFileSystem } from "../file-system.js";
import { Project } from "../paths/project.js";
import { NO_PERSONA } from "../persona/no-persona.js";
import type { Persona } from "../persona/persona.js";
import { describeRule } from "../persona/rules/describe-rule.js";
import type { Rule } from "../persona/rules/rule.js";
import { coverBy } from "../policy/cover/cover.js";
import { isUnknownTool } from "../policy/cover/resources.js";
import { createPolicy, hasLimits } from "../policy/create-policy.js";
import type { PolicyOptions } from "../policy/types.js";
import { profileTool, type ToolProfile } from "../tools/tool-profile.js";
import type { ToolInfo } from "../tools/types.js";
import { countedKey } from "./call-budget.js";
import { GroupedPersona } from "./grouped-persona.js";
import { sampleTools, toolsNamedBy } from "./samples.js";
import {
  diffNames,
  diffNetwork,
  diffSandbox,
  diffSettings,
  diffTokenScopes,
  listChanges,
} from "./settings.js";
import { usablePlans } from "./unseen-tools.js";
import { EVERY_TOOL, type Finding, READ_ONLY, wideningRules } from "./widening-rules.js";

const AREAS = ["model", "tools", "skills", "rules", "network", "sandbox", "token scopes"] as const;

/** The tools that are listed when the host's are not known, beside those that a rule names. */
const MAIN_TOOLS = "Read Grep Glob Write Edit Bash WebFetch WebSearch Agent Skill".split(" ");

/** One difference between two personas. */
export interface AccessChange {
  readonly area: (typeof AREAS)[number];
  /** A rule is `changed` when both personas have it, but it holds less or grants more. */
  readonly change: "gained" | "lost" | "changed";
  /** Such as `Bash`, `deny Read(.env)` or `example.com`. It may hold a persona file's own text. */
  readonly subject: string;
  /** True unless the change can be shown to grant nothing new. */
  readonly widens: boolean;
}

/** What changes when one persona takes the place of another. */
export interface AccessDiff {
  /** The personas' names. Undefined is no persona. */
  readonly from: string | undefined;
  readonly to: string | undefined;
  /** Whether any change widens. */
  readonly widens: boolean;
  readonly changes: readonly AccessChange[];
}

/** Options of `diffAccess`. */
export interface DiffOptions extends Pick<PolicyOptions, "root" | "fs" | "programs"> {
  /** The host's tools, to list as gained and lost. Rules are still compared for every tool. */
  readonly tools?: readonly (string | ToolInfo)[] | undefined;
  /** The host's skills, to list in place of the personas' patterns. */
  readonly skills?: readonly string[] | undefined;
}

/**
 * Compares the effective access of two personas. `undefined` is no persona, which allows everything.
 * A change is marked as widening unless it can be shown not to be. So these are marked although they
 * may be harmless: a narrower `sed`, `awk` or `when` pattern, and a dropped deny whose tool stays,
 * since a link or a wrapper might reach it. Prompts and a host's `protect` are not compared.
 *
 * @throws PersonaError when a persona's `extends` is unresolved.
 */
export function diffAccess(
  from: Persona | undefined,
  to: Persona | undefined,
  options: DiffOptions = {},
): AccessDiff {
  const [before, after] = [from ?? NO_PERSONA, to ?? NO_PERSONA];
  const { root = ".", fs = nodeFileSystem, programs } = options;
  const given = options.tools?.map((tool) => (typeof tool === "string" ? { name: tool } : tool));
  const named = [before, after].flatMap(toolsNamedBy);
  const samples = sampleTools(named, given ?? []);
  const listed = given?.map((tool) => profileTool(tool).name) ?? [
    ...MAIN_TOOLS,
    ...named.filter((name) => name !== "*"),
  ];

  const [oldSkills, newSkills] = [before, after].map((persona) => {
    const policy = createPolicy(persona, { root, fs });
    if (policy.access("Skill").access === "hidden") return [];
    return options.skills ? policy.filterSkills(options.skills) : persona.skills;
  });
  const project = new Project(root, fs);
  const group = (persona: Persona) =>
    new GroupedPersona(persona, (rules, effect) => coverBy(rules, effect, project, programs));
  const sides = [group(before), group(after)] as const;
  const tools = diffTools(...sides, samples, listed);
  const widening = wideningRules(...sides, samples, project);
  const hasUnknownTools = usablePlans(sides[1], samples.filter(isUnknownTool)).length > 0;
  const changes = [
    ...tools,
    ...diffNames("skills", "every skill", oldSkills, newSkills),
    ...diffRules(before, after, widening, tools),
    ...diffSettings(before, after),
    ...diffNetwork(before, after, hasUnknownTools),
    ...diffSandbox(before, after),
    ...diffTokenScopes(before, after),
  ]
    .map((change) => (from ? change : { ...change, widens: false }))
    .sort((a, b) => AREAS.indexOf(a.area) - AREAS.indexOf(b.area));
  return { from: from?.name, to: to?.name, widens: changes.some(({ widens }) => widens), changes };
}

function diffTools(
  from: GroupedPersona,
  to: GroupedPersona,
  samples: readonly ToolProfile[],
  listed: readonly string[],
): AccessChange[] {
  const names = new Set(listed);
  const [gained, lost] = [new Set<string>(), new Set<string>()];
  for (const tool of samples.filter(({ name }) => names.has(name))) {
    const [had, has] = [from, to].map((side) => side.use(tool, side.condensed.allow) !== undefined);
    if (had !== has) (has ? gained : lost).add(tool.name);
  }
  const inOrder = (found: Set<string>) => [...names].filter((name) => found.has(name));
  return listChanges("tools", inOrder(gained), inOrder(lost));
}

function diffRules(
  from: Persona,
  to: Persona,
  findings: Iterable<Finding>,
  tools: readonly AccessChange[],
): AccessChange[] {
  const widening = new Set(
    [...findings].flatMap(({ kind, rules }) =>
      rules.map((rule) => `${kind} ${describeRule(rule)}`),
    ),
  );
  // Any limit at all also locks the protected files.
  if (hasLimits(from) && !hasLimits(to)) widening.add("all limits");
  const [before, after] = [listRules(from), listRules(to)];
  const [inBefore, inAfter] = [before, after].map(
    (listed) => new Set([...listed.values()].map(({ identity }) => identity)),
  );
  const toolChanges = new Map(tools.map(({ change, subject }) => [subject, change]));
  const allowsAll = allowsEveryTool(to);

  const subjects = new Set([...after.keys(), ...before.keys(), ...widening]);
  return [...subjects].flatMap((subject): AccessChange[] => {
    const change = !after.has(subject) ? "lost" : before.has(subject) ? "changed" : "gained";
    const { kind, rule, identity = "" } = after.get(subject) ?? before.get(subject) ?? {};
    const withItsTool = kind !== "deny" && toolChanges.get(rule?.tool ?? "") === change;
    // The change of its tool is already listed.
    const widensByLoss = change === "lost" && widening.has(subject);
    const isBare = !rule?.scope && !rule?.when && !rule?.maxCalls;
    if (withItsTool && kind === "allow" && isBare && !widensByLoss) return [];
    const widens = widening.has(subject) || (withItsTool && change === "gained");
    if (!widens && (change === "changed" || (inBefore?.has(identity) && inAfter?.has(identity))))
      return [];
    // Losing an allow changes nothing when every tool is allowed.
    if (change === "lost" && kind === "allow" && allowsAll && !widensByLoss) return [];
    return [{ area: "rules", change, subject, widens }];
  });
}

const allowsEveryTool = ({ allow }: Persona): boolean => allow.every(({ fallback }) => fallback);

interface ListedRule {
  readonly kind: Finding["kind"];
  readonly rule: Pick<Rule, "text"> & Partial<Rule>;
  /** The same for all spellings of a rule. */
  readonly identity: string;
}

/** A persona's rules, by their subject in a diff. */
function listRules(persona: Persona): Map<string, ListedRule> {
  const listed = new Map<string, ListedRule>();
  const add = (
    kind: Finding["kind"],
    rules: readonly ListedRule["rule"][],
    list: string = kind,
  ) => {
    for (const rule of rules) {
      const identity = `${list} ${countedKey({ tool: rule.text, ...rule })}`;
      listed.set(`${kind} ${describeRule(rule)}`, { kind, rule, identity });
    }
  };
  if (allowsEveryTool(persona)) add("allow", EVERY_TOOL.rules);
  for (const { rules, readOnly } of persona.allow)
    add("allow", readOnly ? [...READ_ONLY.rules, ...rules] : rules);
  add("ask", persona.ask);
  add("deny", persona.deny);
  add("deny", persona.remove, "remove");
  return listed;
}
