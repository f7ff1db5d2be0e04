import { LIMITS } from "../../limits.js";
import { compileWildcard } from "../../persona/matching/wildcard.js";
import { patternOf } from "../../persona/rules/path-pattern.js";
import { invalid, type Narrowed } from "./agent-file.js";
import type { OpenCodeRule } from "./opencode-rules.js";

type Entry = string | { rule: string; except: string[] };
type Permissions = Record<"allowed_tools" | "ask" | "deny", Entry[]>;

/** How the rules of one action are written for a persona. */
interface Target {
  /** The rules for every resource. */
  readonly whole: readonly string[];
  /** The rules for one resource, or none if no rule means the same. Only a deny may cover more. */
  part(rule: OpenCodeRule): readonly string[];
  /** The resource as an entry of `except`, where that exists. */
  exception?(rule: OpenCodeRule): string | undefined;
}

/** Each action: our tools, and what its resource is where a rule can say that. */
const ACTIONS: Readonly<Record<string, readonly [readonly string[], ("path" | "text")?]>> = {
  read: [["Read"], "path"],
  edit: [["Write", "Edit"], "path"],
  shell: [["Bash"], "text"],
  subagent: [["Agent"], "text"],
  skill: [["Skill"], "text"],
  grep: [["Grep"]],
  glob: [["Glob"]],
  list: [["LS"]],
  webfetch: [["WebFetch"]],
  websearch: [["WebSearch"]],
  question: [["AskUserQuestion"]],
  todowrite: [["TodoWrite"]],
};
const OTHER_ACTIONS = /^(?:external_directory|doom_loop|execute|lsp|todoread|codesearch)$/;
const TAKES_FILES = /^(?:read|edit|grep|glob|list)$/;
/** Each rule is compared with all that follow it. */
const MAX_RULES = LIMITS.rules / 10;

/** Turns rules of which the last match wins into a `permissions` block that allows no more. */
export function translateRules(rules: readonly OpenCodeRule[], narrowed: Narrowed): Permissions {
  const extra = rules[MAX_RULES];
  if (extra) invalid(extra.node, `An agent of OpenCode may have ${MAX_RULES} rules. Remove some.`);
  const permissions: Permissions = { allowed_tools: [], ask: [], deny: [] };
  const rulesOf = (name: string) =>
    rules.filter(({ action, effect }) => {
      const pattern = effect === "allow" ? action : action.replaceAll("?", "*");
      return compileWildcard(pattern)(name);
    });

  const outside = inEffect(rulesOf("external_directory"));
  const isConfined = outside.some(({ effect }) => effect !== "allow");
  const partly = outside.find(({ effect }) => effect !== "deny");
  if (isConfined && partly)
    narrowed(partly.node, "`external_directory` keeps the file tools inside the project.");

  for (const [action, [tools, kind]] of Object.entries(ACTIONS)) {
    const scoped = (scope?: string) => (scope ? tools.map((tool) => `${tool}(${scope})`) : []);
    const path = (rule: OpenCodeRule) => pathOf(rule, isConfined);
    const target: Target = {
      whole: isConfined && TAKES_FILES.test(action) ? scoped("./**") : tools,
      part: (rule) => scoped(kind && (kind === "path" ? path(rule) : textOf(rule))),
      ...(kind === "path" && { exception: path }),
    };
    addRules(inEffect(rulesOf(action)), target, permissions, narrowed);
  }

  // For an MCP tool, the action is what tells one from another.
  const ofServers = rules
    .filter(({ action }) => !Object.hasOwn(ACTIONS, action) && !OTHER_ACTIONS.test(action))
    .filter(({ resource }) => resource === "*")
    .map((rule) => ({ ...rule, resource: rule.action }));
  addRules(inEffect(ofServers), { whole: ["mcp__*"], part: mcpRules }, permissions, narrowed);
  return permissions;
}

/** The last rule for every resource, and then the rules that still change something. */
function inEffect(rules: readonly OpenCodeRule[]): OpenCodeRule[] {
  const last = new Map(rules.map((rule) => [rule.resource, rule]));
  const live = rules.filter((rule) => last.get(rule.resource) === rule);
  const [base, ...rest] = live.slice(live.findIndex(({ resource }) => resource === "*"));
  const first = rest.findIndex(({ effect }) => effect !== base?.effect);
  return base ? [base, ...(first < 0 ? [] : rest.slice(first))] : [];
}

const STRICTNESS = { allow: 0, ask: 1, deny: 2 } as const;

function addRules(
  [base, ...rest]: readonly OpenCodeRule[],
  target: Target,
  permissions: Permissions,
  narrowed: Narrowed,
): void {
  if (!base) return;
  const quote = ({ resource }: OpenCodeRule) => JSON.stringify(resource);
  const lost = rest.find((rule) => rule.effect !== "allow" && target.part(rule).length === 0);
  if (lost) {
    const tools = target.whole.join(" and ");
    narrowed(lost.node, `No rule means the same as ${quote(lost)}, so ${tools} is left out.`);
    return;
  }

  /** Adds an ask or a deny, without what the `later` rules allow again. */
  function restrict(rule: OpenCodeRule, texts: readonly string[], later: readonly OpenCodeRule[]) {
    const except: string[] = [];
    for (const other of later) {
      if (STRICTNESS[other.effect] >= STRICTNESS[rule.effect] || !mayOverlap(rule, other)) continue;
      const exception = target.exception?.(other);
      if (exception) except.push(exception);
      else
        narrowed(other.node, `${quote(other)} cannot lift the ${rule.effect} of ${quote(rule)}.`);
    }
    const list = rule.effect === "ask" ? permissions.ask : permissions.deny;
    list.push(...texts.map((text) => (except.length > 0 ? { rule: text, except } : text)));
  }

  const allows = rest.filter(({ effect }) => effect === "allow");
  if (base.effect === "allow") permissions.allowed_tools.push(...target.whole);
  else if (base.effect === "ask") {
    // Here an ask beats an allow, and would leave nothing to run unattended.
    if (target.exception || !allows.some((rule) => target.part(rule).length > 0))
      restrict(base, target.whole, rest);
    else
      narrowed(base.node, `${target.whole} is refused where no later rule matches, not asked for.`);
  }
  for (const [index, rule] of rest.entries()) {
    const texts = target.part(rule);
    if (rule.effect !== "allow") restrict(rule, texts, rest.slice(index + 1));
    else if (base.effect === "allow") continue;
    else if (texts.length > 0) permissions.allowed_tools.push(...texts);
    else narrowed(rule.node, `No rule means the same as ${quote(rule)}, so it allows nothing.`);
  }
}

/** False only when the fixed starts or ends of two patterns rule out a common match. */
function mayOverlap(a: OpenCodeRule, b: OpenCodeRule): boolean {
  const [one = [], two = []] = [a, b].map(({ resource }) => resource.split(/ ?\*$|[*?]/));
  const [start = "", end = "", otherStart = "", otherEnd = ""] = [one, two].flatMap((parts) => [
    parts[0],
    parts.at(-1),
  ]);
  const starts = start.startsWith(otherStart) || otherStart.startsWith(start);
  return starts && (end.endsWith(otherEnd) || otherEnd.endsWith(end));
}

function textOf({ resource, effect }: OpenCodeRule): string | undefined {
  // We have no `?`, and read a final `:*` as "with any arguments".
  if (effect === "deny") return resource.replaceAll("?", "*").replace(/:\*$/, "*");
  return /\?|:\*$/.test(resource) ? undefined : resource;
}

/** OpenCode's `*` crosses folders, and its patterns start at the project. */
function pathOf({ resource, effect }: OpenCodeRule, isConfined: boolean): string | undefined {
  const path = resource.replace(/^\$HOME\//, "~/");
  const isAbsolute = /^~?\//.test(path);
  // OpenCode compares with a plain relative path, which never starts with a dot and a slash.
  if (effect !== "deny" && (/^\.\.?\//.test(path) || (isAbsolute && isConfined))) return undefined;
  const pattern = path
    .replace(/[^*?]+/g, (text) => patternOf(text).replaceAll(",", "[,]"))
    .replaceAll("*", "**")
    .replace(/(?<=^|\/)\*\*\//g, effect === "deny" ? "**/" : "**/*/");
  return isAbsolute || /^(?:\*|\.\/)/.test(path) ? pattern : `./${pattern}`;
}

/** OpenCode joins server and tool with `_`, which either may also hold. */
function mcpRules({ resource: name, effect }: OpenCodeRule): string[] {
  if (effect === "deny") return [`mcp__${name.replace(/[^a-z\d-]+/gi, "*")}`];
  if (!/^[\w*-]+$/.test(name)) return [];
  const splits = [...name.matchAll(/_/g)].map(
    ({ index }) => `mcp__${name.slice(0, index)}__${name.slice(index + 1)}`,
  );
  return name.includes("*") ? [...splits, `mcp__${name}`] : splits;
}
