import type { Verdict } from "../../persona/persona.js";
import type { Located } from "../yaml.js";
import { blockOf, invalid } from "./agent-file.js";

/** A rule as version 2 writes it. Of the rules that match a call, the last one decides. */
export interface OpenCodeRule {
  readonly action: string;
  readonly resource: string;
  readonly effect: Verdict;
  readonly node: Located;
}

type Row = readonly [action: string, resource: string, effect: Verdict];

const OLD_ACTIONS = new Map([
  ["bash", "shell"],
  ["task", "subagent"],
  ...["write", "patch", "apply_patch", "multiedit"].map((name) => [name, "edit"] as const),
]);

const ENV_FILES: readonly Row[] = [
  ["read", "*.env", "ask"],
  ["read", "*.env.*", "ask"],
  ["read", "*.env.example", "allow"],
];
const EXPLORES = ["shell", "grep", "glob", "webfetch", "websearch", "read", "external_directory"];

/** An agent of one of these names changes OpenCode's own, and starts from its rules. */
const BUILT_IN = new Map<string, readonly Row[]>([
  ["plan", [["edit", "*", "deny"]]],
  ["general", [["subagent", "*", "deny"]]],
  [
    "explore",
    [["*", "*", "deny"], ...EXPLORES.map((action): Row => [action, "*", "allow"]), ...ENV_FILES],
  ],
]);

/** The rules that OpenCode puts before those of any file. */
export function builtInRules(name: string, node: Located): OpenCodeRule[] {
  const rows: Row[] = [["*", "*", "allow"], ...ENV_FILES, ...(BUILT_IN.get(name) ?? [])];
  return rows.map(([action, resource, effect]) => ({ action, resource, effect, node }));
}

/** The rules of an agent or a config, in order: version 1's `tools` and `permission`, or version 2's list. */
export function readRules(owner: Located): OpenCodeRule[] {
  const old = [...fromSwitches(owner.at("tools")), ...fromMap(owner.at("permission"))];
  const list = owner.at("permissions");
  if (list.value === undefined) return old;
  if (old.length > 0)
    invalid(list, "`permissions` is beside `permission` or `tools`. Move their rules into it.");
  if (!Array.isArray(list.value))
    invalid(list, "`permissions` must be a list of { action, resource, effect }.");
  return list.value.map((_, index) => {
    const node = list.at(index);
    const [action, resource, effect] = ["action", "resource", "effect"].map(
      (key) => node.at(key).value,
    );
    if (typeof action !== "string" || typeof resource !== "string")
      invalid(node, "A rule needs an `action` and a `resource`, as text.");
    const meant = OLD_ACTIONS.get(action);
    if (meant) invalid(node, `OpenCode ignores "${action}" in \`permissions\`. Write "${meant}".`);
    return ruleOf(action, resource, effect, node);
  });
}

function fromSwitches(tools: Located): OpenCodeRule[] {
  return blockOf(tools, "`tools`").map(([action, node]) => {
    if (typeof node.value !== "boolean") invalid(node, `\`${action}\` must be true or false.`);
    return ruleOf(action, "*", node.value ? "allow" : "deny", node);
  });
}

function fromMap(map: Located): OpenCodeRule[] {
  if (typeof map.value === "string") return [ruleOf("*", "*", map.value, map)];
  return blockOf(map, "`permission`").flatMap(([action, node]) =>
    typeof node.value === "string"
      ? ruleOf(action, "*", node.value, node)
      : blockOf(node, `\`${action}\``).map(([resource, each]) =>
          ruleOf(action, resource, each.value, each),
        ),
  );
}

function ruleOf(action: string, resource: string, effect: unknown, node: Located): OpenCodeRule {
  if (effect !== "allow" && effect !== "ask" && effect !== "deny")
    invalid(node, `The effect for "${action}" must be allow, ask or deny.`);
  if (/\{(?:env|file):/.test(action + resource))
    invalid(node, "{env:…} and {file:…} are not expanded in a rule. Write the value out.");
  return {
    action: OLD_ACTIONS.get(action) ?? action,
    resource: resource.replace(/\*+/g, "*"),
    effect,
    node,
  };
}
