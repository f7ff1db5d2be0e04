import { PersonaError } from "../diagnostics.js";
import { normalizeDomain } from "../persona/rules/domain.js";
import { foreignHostSyntax, foreignPathSyntax } from "../persona/rules/foreign-syntax.js";
import { pathPatternProblem } from "../persona/rules/path-pattern.js";
import type { Rule, Scope } from "../persona/rules/rule.js";
import { profileTool } from "../tools/tool-profile.js";
import { checkKeys } from "./check-keys.js";
import { readConditions } from "./read-conditions.js";
import { longRuleSchema } from "./schema.js";
import type { Located } from "./yaml.js";

/** Adds the other keys of a rule's long form to the rule that its `rule` key spells. */
export function readLongRule(short: Rule, entry: Located, restricts: boolean): Rule {
  const { when, except, max_calls: maxCalls, reason } = checkKeys(longRuleSchema, entry, []).value;
  if (maxCalls !== undefined && restricts) {
    const message =
      "`max_calls` counts the calls that an allow grants. Move it to `allowed_tools`.";
    throw PersonaError.of("invalid-rule", message, entry.at("max_calls").place);
  }
  return {
    ...short,
    ...(when !== undefined && { when: readConditions(entry.at("when")) }),
    ...(except?.length !== 0 &&
      except !== undefined &&
      readExceptions(short, entry.at("except"), restricts)),
    ...(maxCalls !== undefined && { maxCalls }),
    ...(reason?.trim() && { reason: reason.trim().replace(/\s+/g, " ") }),
  };
}

function readExceptions(
  rule: Rule,
  list: Located,
  restricts: boolean,
): Pick<Rule, "scope" | "except"> {
  const fail = (message: string, node = list): never => {
    throw PersonaError.of("invalid-rule", message, node.place);
  };
  const scope = rule.scope ?? everythingOf(rule);
  if (!scope || scope.kind === "name") {
    const cure = /^(?:Bash|Monitor|shell_background)$/.test(rule.tool)
      ? 'Name the command, as in "Bash(rm *)".'
      : "To go by its arguments, use `when`.";
    return fail(`\`except\` leaves out paths or hosts, and ${rule.text} is about neither. ${cure}`);
  }
  if (scope.kind === "command" && /[|&;<>]/.test(scope.pattern.replace(/"[^"]*"|'[^']*'|\\./g, "")))
    fail(
      `\`except\` goes by the files of one command, and ${rule.text} is a whole line. Name one.`,
    );

  const items = Array.isArray(list.value) ? list.value.map((_, at) => list.at(at)) : [list];
  const except = items.map((item) => {
    const text = String(item.value).trim();
    const [, inner] = /^(?:Read|Write|Edit|Bash|WebFetch)\((.*)\)$/i.exec(text) ?? [];
    const refuse = (cure: string): never =>
      fail(`${JSON.stringify(text)} cannot be an exception of ${rule.text}. ${cure}`, item);
    if (scope.kind === "domain") {
      const host = normalizeDomain((inner ?? text).replace(/^domain\s*:/i, ""));
      if (host && !foreignHostSyntax(host)) return host;
      return refuse('Name one host, such as example.com or "*.example.com".');
    }
    if (inner !== undefined || text === "") refuse("Write a path pattern alone, such as docs/**.");
    if (/,/.test(text.replace(/\{.*\}|\[,\]/g, ""))) refuse("Give each pattern its own entry.");
    const path = scope.kind === "command" && !restricts ? text.replace(/^!(?=.)/, "") : text;
    const problem = pathPatternProblem(path) ?? foreignPathSyntax(path);
    return problem ? refuse(problem) : text;
  });
  return { scope, except };
}

/** The scope of a rule with no brackets, for a tool that is about paths or hosts. */
function everythingOf({ tool }: Rule): Scope | undefined {
  const { builtIn, known } = profileTool({ name: tool });
  if (builtIn?.action === "fetch") return { kind: "domain", pattern: "*", implied: true };
  const takesPaths = known?.files.length || /^(?!shell|name)./.test(builtIn?.action ?? "");
  return takesPaths ? { kind: "path", pattern: "/**", implied: true } : undefined;
}
