import { nodeFileSystem } from "../file-system.js";
import type { Persona } from "../persona/persona.js";
import { createPolicy, hasLimits } from "../policy/create-policy.js";
import { Project } from "../policy/paths/project.js";
import { ToolPlanner } from "../policy/tool-plan.js";
import type { PolicyOptions, ToolInfo } from "../policy/types.js";
import type { Rule } from "../rules/rule.js";
import { profileTool } from "../tools/tool-profile.js";
import { Cover } from "./diff-cover.js";
import { binds, EVERY_TOOL, READ_ONLY, wideningRules } from "./diff-rules.js";
import { type Samples, sampleTools, toolsNamedBy } from "./diff-samples.js";
import { diffNames, diffSettings, diffTokenScopes, listChanges } from "./diff-settings.js";
import { newlyNamedWrites } from "./diff-writes.js";

const AREAS = ["model", "tools", "skills", "rules", "network", "token scopes"] as const;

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
export interface DiffOptions extends Pick<PolicyOptions, "root" | "fs"> {
  /** The host's tools, to list as gained and lost. Rules are still compared for every tool. */
  readonly tools?: readonly (string | ToolInfo)[] | undefined;
  /** The host's skills, to list in place of the personas' patterns. */
  readonly skills?: readonly string[] | undefined;
}

const NO_PERSONA: Persona = {
  name: "none",
  prompt: "",
  template: false,
  allow: [],
  ask: [],
  deny: [],
  remove: [],
  tokenScopes: [],
  tests: [],
  metadata: {},
  files: [],
  diagnostics: [],
};

/**
 * Compares the effective access of two personas. `undefined` is no persona, which allows everything.
 * A change is marked as widening unless it can be shown not to be.
 *
 * @throws PersonaError when a persona's `extends` is unresolved.
 */
export function diffAccess(
  from: Persona | undefined,
  to: Persona | undefined,
  options: DiffOptions = {},
): AccessDiff {
  const [before, after] = [from ?? NO_PERSONA, to ?? NO_PERSONA];
  const { root = ".", fs = nodeFileSystem } = options;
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
  const tools = diffTools(before, after, samples, listed);
  const skills = diffNames("skills", "every skill", oldSkills, newSkills);
  const changes = [
    ...tools,
    ...skills,
    ...diffRules(before, after, samples, new Cover(new Project(root, fs)), tools),
    ...diffSettings(before, after),
    ...diffNames("network", "every host", before.allowedDomains, after.allowedDomains),
    ...diffTokenScopes(before, after),
  ]
    .map((change) => (from ? change : { ...change, widens: false }))
    .sort((a, b) => AREAS.indexOf(a.area) - AREAS.indexOf(b.area));
  return { from: from?.name, to: to?.name, widens: changes.some(({ widens }) => widens), changes };
}

function diffTools(
  from: Persona,
  to: Persona,
  { exact, open }: Samples,
  listed: readonly string[],
): AccessChange[] {
  const tools = [...exact, ...open];
  const [before = [], after = []] = [from, to].map((persona) => {
    const planner = new ToolPlanner(persona);
    return tools.map((tool) => planner.plan(tool, persona.allow).decision.verdict !== "deny");
  });
  const only = (has: boolean[], other: boolean[]) => {
    const names = new Set(tools.filter((_, at) => has[at] && !other[at]).map(({ name }) => name));
    return [...new Set(listed)].filter((name) => names.has(name));
  };
  return listChanges("tools", only(after, before), only(before, after));
}

function diffRules(
  from: Persona,
  to: Persona,
  samples: Samples,
  cover: Cover,
  tools: readonly AccessChange[],
): AccessChange[] {
  const widening = wideningRules(from, to, samples, cover);
  const planner = new ToolPlanner(to);
  const writes = [...samples.exact, ...samples.open].some(
    (tool) =>
      binds("Write", tool) &&
      planner.plan(
        tool,
        to.allow.filter(({ fallback }) => !fallback),
      ).decision.verdict !== "deny",
  );
  for (const rule of writes ? newlyNamedWrites(from, to, cover) : []) {
    widening.add(`${to.ask.includes(rule) ? "ask" : "allow"} ${rule.text}`);
  }
  // Any limit at all also locks the protected files.
  if (hasLimits(from) && !hasLimits(to)) widening.add("all limits");

  const [before, after] = [labelsOf(from), labelsOf(to)];
  const said = new Set(tools.map(({ change, subject }) => `${change} allow ${subject}`));
  return [...new Set([...after, ...before, ...widening])].flatMap((subject): AccessChange[] => {
    const change = !after.has(subject) ? "lost" : before.has(subject) ? "changed" : "gained";
    const widens = widening.has(subject);
    if ((change === "changed" && !widens) || said.has(`${change} ${subject}`)) return [];
    // An allow is not missed where every tool is allowed.
    if (change === "lost" && after.has(EVERY_TOOL) && subject.startsWith("allow ")) return [];
    return [{ area: "rules", change, subject, widens }];
  });
}

function labelsOf({ allow, ask, deny, remove }: Persona): Set<string> {
  const label = (kind: string, rules: readonly Rule[]) =>
    rules.map(({ text }) => `${kind} ${text}`);
  return new Set([
    ...(allow.every(({ fallback }) => fallback) ? [EVERY_TOOL] : []),
    ...allow.flatMap(({ rules, readOnly }) => [
      ...(readOnly ? [READ_ONLY] : []),
      ...label("allow", rules),
    ]),
    ...label("ask", ask),
    ...label("deny", [...deny, ...remove]),
  ]);
}
