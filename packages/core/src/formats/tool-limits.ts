import type { Diagnostic } from "../diagnostics.js";
import type { AllowList, Persona } from "../persona/persona.js";
import { denyOnlyWarning } from "../persona/rule-set.js";
import type { Rule } from "../persona/rules/rule.js";
import { ruleReader } from "./read-rules.js";
import type { PersonaKeys } from "./schema.js";
import type { Located } from "./yaml.js";

/** The name of the mew block in force. `mew` replaces `polytoken` whole. */
export function mewKey(keys: PersonaKeys): "mew" | "polytoken" {
  return keys.mew ? "mew" : "polytoken";
}

/**
 * Gathers the tool limits of every spelling. `defaults` is given for the personas of a Wave
 * manifest: the `default_permissions` of the adapter, whose value may be absent.
 */
export function readToolLimits(
  source: Located<PersonaKeys>,
  defaults: Located | undefined,
  hasPrompt: boolean,
  diagnostics: Diagnostic[],
): Pick<Persona, "allow" | "defaultAllow" | "ask" | "deny" | "remove" | "ignoresCase"> {
  const keys = source.value;
  const mew = mewKey(keys);
  const read = ruleReader(source.place, diagnostics);
  const allow: AllowList[] = [];

  for (const path of [[mew, "tools"], ["tools"]]) {
    const rules = read(source.at(...path));
    if (rules) allow.push({ key: path.join("."), rules });
  }
  const permit = (rules: readonly Rule[], key = "permissions.allowed_tools"): AllowList => ({
    key,
    rules,
    grantsAsks: true,
  });
  const permitted = read(source.at("permissions", "allowed_tools"));
  if (permitted) allow.push(permit(permitted));
  const { preset = "all", fallback } = keys.toolFilter ?? {};
  const include = read(
    source.at("toolFilter", "include"),
    fallback ? "allows-or-falls-back" : "allows",
  );
  if (include || preset !== "all") {
    allow.push({
      key: "toolFilter",
      rules: include ?? [],
      ...(preset === "readonly" && { readOnly: true }),
      ...(fallback && preset !== "none" && { fallback }),
    });
  }
  if (keys.permissionMode === "plan")
    allow.push({ key: "permissionMode", rules: [], readOnly: true });

  const named = [[mew, "tools_deny"], ["disallowedTools"], ["toolFilter", "exclude"]].flatMap(
    (path) => read(source.at(...path), "restricts") ?? [],
  );

  // Wave denies by default, unless another block or a parent says what is allowed.
  const defers = allow.length > 0 || named.length > 0 || keys.toolFilter;
  let defaultAllow: AllowList | undefined;
  if (!defers && keys.permissions) {
    defaultAllow = permit([]);
    if (!keys.extends && hasPrompt)
      diagnostics.push(denyOnlyWarning(source.at("permissions").place));
  } else if (defaults && !keys.permissions && allow.length === 0) {
    const rules = read(defaults.at("allowed_tools"));
    defaultAllow = permit(rules ?? [], rules && "default_permissions.allowed_tools");
    const message =
      "Neither the persona nor its adapter allows any tool. Add `permissions.allowed_tools`.";
    if (!rules && !keys.extends) {
      diagnostics.push({ severity: "warning", code: "no-permissions", message, ...source.place });
    }
  }
  if (defaultAllow && !keys.extends) allow.push(defaultAllow);

  const blocks = [source.at("permissions"), ...(defaults ? [defaults] : [])];
  const fromBlocks = (key: string) =>
    blocks.flatMap((block) => read(block.at(key), "restricts") ?? []);
  return {
    allow,
    ...(defaultAllow && { defaultAllow }),
    ask: fromBlocks("ask"),
    deny: [...fromBlocks("deny"), ...named.filter(({ scope }) => scope)],
    remove: named.filter(({ scope }) => !scope),
    ignoresCase: blocks.some((block) => block.at("ignore_case").value) || undefined,
  };
}
