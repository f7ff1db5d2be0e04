import type { FileUse } from "../../paths/file-use.js";
import { locateUse } from "../../paths/match-use.js";
import { readingsOf } from "../../paths/tool-paths.js";
import type { Persona } from "../../persona/persona.js";
import { hostOf } from "../../persona/rules/domain.js";
import { isAboutNoPath } from "../../persona/rules/parse-rule.js";
import {
  createPathTest,
  type FoundArguments,
  findArguments,
  isOtherLanguage,
  takesWholeFolders,
} from "../../tools/find-arguments.js";
import { STORES_RULE } from "../closed-stores.js";
import { deny, restrict, stricter } from "../decision.js";
import type { ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { type CheckContext, ownLimit, type ToolCheck } from "./check.js";
import { decideInEachFolder } from "./host-arguments.js";
import { PathRules } from "./path-rules.js";
import { createShellCheck } from "./shell-check.js";

/** Judges a tool that no table knows, by the arguments that look like paths, commands and URLs. */
export function createOtherToolCheck(plan: ToolPlan, context: CheckContext): ToolCheck {
  const { persona, files, domains } = context;
  const { project } = files;
  const { name, readOnly, inputSchema } = plan.profile;
  const accesses = readOnly ? (["read"] as const) : (["write", "read"] as const);
  const limit = ownLimit(plan);
  const rules = new PathRules(plan, files);
  const wholeFolders = takesWholeFolders(name);
  const judgesPaths = limit || !readOnly || files.stores;
  const shellPlan = context.restrictTool("Bash");
  const shell = createShellCheck({ ...shellPlan, decision: plan.decision }, context);
  const wholeShell = plan.allowedByName ? undefined : restrictCommands(persona, name);
  const properties = (inputSchema?.properties ?? {}) as Record<string, { enum?: unknown }>;

  const grants = plan.grants.flatMap((grant) => grant.rules);
  const doubtful = plan.grants.find(({ rules }) => rules.every(isAboutNoPath))?.rules[0];
  const mayBePath = createPathTest(name);

  function judgePaths(found: FoundArguments, cwd: string | undefined): Decision | undefined {
    const isFile = (path: string) =>
      project.fs.stat(project.absolute(project.locate(path, cwd).spelt))?.kind === "file";
    const paths = found.paths.filter(({ path, certain }) => certain || mayBePath(path, isFile));
    // A scoped rule is about the arguments that are surely paths, when there are some.
    const hasCertain = paths.some(({ certain }) => certain);
    // A pattern with no folder in it may have been meant for any text, such as an address.
    const isClear = hasCertain || grants.every(({ scope }) => scope?.pattern.includes("/"));
    if (limit && (paths.length === 0 || !isClear || doubtful))
      return noPath(doubtful?.text ?? limit, name);
    let decision: Decision | undefined;
    for (const { path: argument, certain } of paths) {
      for (const path of readingsOf(argument, project)) {
        for (const access of accesses) {
          const use: FileUse = { access, path, cwd, recursive: certain && wholeFolders };
          const target = locateUse(project, use);
          if (certain && !plan.allowedByName)
            decision = stricter(decision, files.checkBlanket(use));
          decision = stricter(decision, rules.restrict(use, target));
          if (certain || !hasCertain) decision = stricter(decision, rules.grant(use, target));
        }
      }
    }
    return decision;
  }

  function* judgeCommands(
    { commands }: FoundArguments,
    cwd: string | undefined,
  ): Iterable<Decision | undefined> {
    for (const { key, line, holder } of commands) {
      // One of a fixed list of words picks an action, and no shell reads it.
      if (properties[key]?.enum || isOtherLanguage(name, key)) continue;
      yield wholeShell;
      if (shell.limit === undefined && !files.stores) continue;
      const decide = (folder: unknown) => shell.decide({ command: line, cwd: folder }, cwd);
      const decision = decideInEachFolder(holder, undefined, decide);
      // With no limit on the shell, text that does not parse may be no shell line at all.
      if (shell.limit !== undefined || decision.rule === STORES_RULE) yield decision;
    }
  }

  return {
    limit,
    decide(input, cwd) {
      if (!judgesPaths && !shell.limit && !wholeShell) return plan.decision;
      const found = findArguments(input, domains.limit !== undefined);
      const hasPathVerdict = judgesPaths && (found.paths.length > 0 || limit);
      let decision = (hasPathVerdict ? judgePaths(found, cwd) : undefined) ?? plan.decision;
      // Starting a generator takes longer than all the rest.
      if (found.commands.length > 0)
        for (const each of judgeCommands(found, cwd)) decision = stricter(decision, each);
      for (const url of found.urls)
        decision = stricter(decision, domains.check(hostOf(url) ?? url, url));
      return decision;
    },
  };
}

function noPath(rule: string, tool: string): Decision {
  return deny(
    rule,
    `The pattern of ${rule} is matched against paths, and no argument of this call is surely the one that it means.`,
    `Pass the file as "path", if ${tool} takes one. Otherwise tell the user to write the rule with \`when\`, which goes by any argument.`,
  );
}

/** A deny or ask on all of `Bash` binds any tool's commands. A name list removes only the shell itself. */
export function restrictCommands(persona: Persona, name: string): Decision | undefined {
  const hint = `Go on without it, or ask the user to allow ${name} by its name.`;
  for (const verdict of ["deny", "ask"] as const) {
    const rule = persona[verdict].find(({ tool, scope }) => tool === "Bash" && !scope);
    if (rule) return restrict(verdict, rule, `Running a command through ${name}`, hint);
  }
  return undefined;
}
