import { Glob } from "../../paths/glob.js";
import {
  absoluteGlob,
  expandPathPattern,
  foldFor,
  type RuleEffect,
} from "../../paths/path-glob.js";
import type { Project } from "../../paths/project.js";
import { LiteralIndex } from "../../persona/matching/literal-index.js";
import type { Rule } from "../../persona/rules/rule.js";
import { type Cover, coverOfAll } from "./proof.js";

/** The cover of path rules. */
export function pathCover(rules: readonly Rule[], effect: RuleEffect, project: Project): Cover {
  const fold = foldFor(effect, project);
  const globsOf = (rule: Rule, as: RuleEffect) =>
    expandPathPattern(rule.scope?.pattern ?? "**", as, project).map((each) => ({
      rule,
      glob: absoluteGlob(each, project, fold),
      anywhere: each.anywhere,
    }));
  const outers = rules.flatMap((rule) => globsOf(rule, effect));
  const index = new LiteralIndex(outers, ({ glob }) => glob.fixedParts);
  const inProject = absoluteGlob({ base: "", segments: ["**"] }, project, fold);
  const root = inProject.segments.slice(0, -1);

  return (rule, innerEffect) =>
    coverOfAll(globsOf(rule, innerEffect), ({ glob: inner, anywhere }) => {
      const { segments } = inner;
      return index.find(`/${segments.join("/")}/`, (outer) => {
        if (!outer.anywhere || anywhere) return outer.glob.covers(inner);
        // Inside the project, a name that matches anywhere does not match the folders above it.
        if (root.every((name, at) => name === segments[at]))
          return outer.glob.covers(new Glob(segments.slice(root.length)));
        return outer.glob.covers(inner) && !inner.mayOverlap(inProject);
      })?.rule;
    });
}
