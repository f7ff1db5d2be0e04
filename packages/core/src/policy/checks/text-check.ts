import { fileURLToPath } from "node:url";
import type { RuleEffect } from "../../paths/path-glob.js";
import { globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import { hostOf } from "../../persona/rules/domain.js";
import type { Rule } from "../../persona/rules/rule.js";
import { deny, excerpt, missingArgument, restrict, stricter, summarize } from "../decision.js";
import { compileHostRules } from "../rule-hosts.js";
import type { ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { type CheckContext, granted, notGranted, ownLimit, type ToolCheck } from "./check.js";

function patternsOf({ scope }: Rule): string[] {
  return globsOf(scope?.pattern ?? "*");
}

type FindRule = (text: string) => Rule | undefined;

function compileNameRules(rules: readonly Rule[], effect: RuleEffect): FindRule {
  return createWildcardSet(rules, (rule) =>
    patternsOf(rule).map((text) => (effect === "allow" ? text : text.toLowerCase())),
  );
}

/** Judges a text by the tool's own scoped rules. Any of its spellings may match. */
function compileTextRules(
  plan: ToolPlan,
  compile: (rules: readonly Rule[], effect: RuleEffect) => FindRule,
): (spellings: string[], subject: string) => Decision {
  const grants = plan.grants.map((grant) => ({ grant, find: compile(grant.rules, "allow") }));
  const restrictions = (["deny", "ask"] as const).map((verdict) => ({
    verdict,
    find: compile(plan[verdict], "restrict"),
  }));
  return (spellings, subject) => {
    let decision = plan.decision;
    for (const { grant, find } of grants) {
      const rule = spellings.map((text) => find(text)).find(Boolean);
      decision = rule ? granted(plan, rule, subject) : notGranted(grant, subject);
      if (!rule) break;
    }
    for (const { verdict, find } of restrictions) {
      const rule = spellings.map((text) => find(text.toLowerCase())).find(Boolean);
      if (rule) decision = stricter(restrict(verdict, rule, subject, "Use another one."), decision);
      if (rule && verdict === "deny") break;
    }
    return decision;
  };
}

/** Judges `Skill`, `Agent` and `WebSearch` by the name or text that they are given. */
export function createNameCheck(plan: ToolPlan, { persona }: CheckContext): ToolCheck {
  const { name: tool, builtIn } = plan.profile;
  const keys = builtIn?.keys ?? [];
  const skills = tool === "Skill" ? persona.skills : undefined;
  const isListed = createWildcardSet(skills ?? ["*"], (skill) => [skill]);
  const limit = ownLimit(plan) ?? (skills && "skills");
  const judge = compileTextRules(plan, compileNameRules);
  function decideName(value: string, args: unknown): Decision {
    // Hosts take `/commit` for `commit`.
    const name = value.trim().replace(/^\//, "");
    const subject = `${tool}(${excerpt(name)})`;
    if (skills && isListed(name) === undefined)
      return deny(
        "skills",
        `${subject} is not in skills.`,
        `Allowed skills: ${summarize(skills)}.`,
      );
    return judge(typeof args === "string" ? [name, `${name} ${args}`] : [name], subject);
  }
  return {
    limit,
    decide(input) {
      if (limit === undefined) return plan.decision;
      // Beside another key, `name` only labels the call.
      const values = keys
        .filter((key) => input[key] !== undefined)
        .flatMap((key, at) => (key === "name" && at > 0 ? [] : [input[key]]));
      if (values.length === 0 || !values.every((value) => typeof value === "string"))
        return missingArgument(limit, tool, keys[0] ?? "name");
      return values.map((value) => decideName(value, input.args)).reduce(stricter);
    },
  };
}

/** Judges `WebFetch` by the host that its URL leads to. */
export function createFetchCheck(plan: ToolPlan, { files, domains }: CheckContext): ToolCheck {
  const limit = ownLimit(plan) ?? domains.limit;
  const judge = compileTextRules(plan, compileHostRules);
  return {
    limit,
    decide({ url }) {
      const local = typeof url === "string" && /^\s*file:/i.test(url);
      const fileLimit = local ? (files.allReads ?? files.firstRule("read"))?.text : undefined;
      const rule = limit ?? fileLimit;
      if (rule === undefined && local) {
        const path = fileURLToPath(url);
        return stricter(plan.decision, files.check({ access: "read", path }));
      }
      if (rule === undefined) return plan.decision;
      if (typeof url !== "string") return missingArgument(rule, plan.profile.name, "url");
      const host = local ? undefined : hostOf(url);
      if (host === undefined) {
        return deny(
          rule,
          `${excerpt(url)} names no host to check against ${rule}.`,
          "Give a full http or https URL.",
        );
      }
      const own = judge([host], `Fetching from ${excerpt(host)}`);
      return stricter(domains.check(host, url), own) ?? own;
    },
  };
}
