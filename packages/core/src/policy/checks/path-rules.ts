import type { FileUse } from "../../paths/file-use.js";
import { findGrant, findRestricted, locateUse } from "../../paths/match-use.js";
import { PathSet } from "../../paths/path-set.js";
import type { Target } from "../../paths/project.js";
import { isAboutNoPath } from "../../persona/rules/parse-rule.js";
import { restrict, stricter } from "../decision.js";
import { describeUse, type FileLimits, ROOT_RULE } from "../file-limits.js";
import type { ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { granted, notGranted } from "./check.js";

/** One tool's path rules, together with those that bind all tools. */
export class PathRules {
  readonly #plan: ToolPlan;
  readonly #files: FileLimits;
  readonly #grants;
  readonly #restrictions;

  constructor(plan: ToolPlan, files: FileLimits) {
    const { project } = files;
    this.#plan = plan;
    this.#files = files;
    this.#grants = plan.grants.map((grant) => ({
      grant,
      paths: new PathSet(
        grant.rules.filter((rule) => !isAboutNoPath(rule)),
        "allow",
        project,
      ),
    }));
    this.#restrictions = (["deny", "ask"] as const)
      .filter((verdict) => plan[verdict].length > 0)
      .map((verdict) => ({ verdict, paths: new PathSet(plan[verdict], "restrict", project) }));
  }

  /** Every set of paths that a search by this tool must leave out. */
  get unreadable(): Pick<PathSet, "globsBeneath">[] {
    const { stores } = this.#files;
    return [
      ...(stores ? [stores] : []),
      ...this.#files.restricted.map(({ read }) => read),
      ...this.#restrictions.map(({ paths }) => paths),
    ];
  }

  /** Holds a use to the denies and asks. */
  restrict(use: FileUse, target: Target): Decision | undefined {
    let decision = this.#files.check(use, target);
    for (const { verdict, paths } of this.#restrictions) {
      const hit = findRestricted(this.#files.project, paths, use, target);
      if (!hit) continue;
      const subject = describeUse(use, target, hit.key);
      decision = stricter(decision, restrict(verdict, hit.rule, subject, "Use other files."));
    }
    return decision;
  }

  /** Holds a use to the tool's scoped allows. */
  grant(use: FileUse, target: Target): Decision {
    let decision = this.#plan.decision;
    for (const { grant, paths } of this.#grants) {
      const found = findGrant(this.#files.project, paths, use, target);
      if (typeof found === "string") return notGranted(grant, describeUse(use, target, found));
      decision = granted(this.#plan, found, describeUse(use, target, target.spelt));
    }
    return decision;
  }

  /** Holds a use to everything. */
  judge(use: FileUse, target = locateUse(this.#files.project, use)): Decision {
    const restriction = this.restrict(use, target);
    if (restriction?.verdict === "deny" && restriction.rule !== ROOT_RULE) return restriction;
    // "Write inside the project" is no help where the allows name only a part of it.
    const decision = this.grant(use, target);
    return decision.verdict === "deny" ? decision : (restriction ?? decision);
  }
}
