import type { FileUse } from "../../paths/file-use.js";
import { locateUse } from "../../paths/match-use.js";
import { readingsOf, respell } from "../../paths/tool-paths.js";
import type { FileArgument } from "../../tools/mcp-tools.js";
import { findPathArguments, takesWholeFolders } from "../../tools/path-arguments.js";
import { missingArgument, stricter } from "../decision.js";
import type { ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { type CheckContext, ownLimit, type ToolCheck } from "./check.js";
import { PathRules } from "./path-rules.js";

/** Judges a built-in tool that reads, writes or edits one file. */
export function createFileCheck(plan: ToolPlan, { files }: CheckContext): ToolCheck {
  const { name, builtIn } = plan.profile;
  const keys = builtIn?.keys ?? [];
  const access = builtIn?.action === "read" ? "read" : "write";
  // An edit shows the file, and whether it succeeds tells what the file holds.
  const alsoReads = builtIn?.action === "edit";
  const limit =
    ownLimit(plan) ??
    (files.firstRule(access) ?? (alsoReads ? files.firstRule("read") : undefined))?.text;
  const rules = new PathRules(plan, files);
  return {
    limit,
    decide(input, cwd) {
      if (limit === undefined && access === "read") return plan.decision;
      let decision: Decision | undefined;
      for (const key of keys) {
        const value = input[key];
        if (value === undefined) continue;
        if (typeof value !== "string")
          return missingArgument(limit ?? "protected files", name, key);
        for (const path of readingsOf(value, files.project)) {
          const use: FileUse = { access, path, cwd };
          const target = locateUse(files.project, use);
          decision = stricter(decision, rules.judge(use, target));
          if (alsoReads)
            decision = stricter(decision, files.check({ access: "read", path, cwd }, target));
        }
      }
      return decision ?? (limit ? missingArgument(limit, name, keys[0] ?? "path") : plan.decision);
    },
  };
}

/** Judges a tool of a known MCP server as the built-in tool that it is like. */
export function createKnownMcpCheck(
  plan: ToolPlan,
  uses: readonly FileArgument[],
  { files }: CheckContext,
): ToolCheck {
  const { project } = files;
  const limit =
    uses.length === 0
      ? undefined
      : (ownLimit(plan) ?? uses.map(({ access }) => files.firstRule(access)).find(Boolean)?.text);
  const rules = new PathRules(plan, files);
  return {
    limit,
    decide(input, cwd) {
      const checked = { ...input };
      let decision: Decision | undefined;
      for (const { key, from, ...kind } of uses) {
        const value = input[key];
        const values: unknown[] = Array.isArray(value) ? value : [value];
        if (!values.every((item) => typeof item === "string")) {
          if (value === undefined && limit === undefined) continue;
          return missingArgument(limit ?? "protected files", plan.profile.name, key);
        }
        const source = from && checked[from];
        const absolute = values.map((argument) => {
          const judge = (path: string): string => {
            const use: FileUse = {
              ...kind,
              path,
              cwd,
              from: typeof source === "string" ? source : undefined,
            };
            const target = locateUse(project, use);
            decision = stricter(decision, rules.judge(use, target));
            return project.absolute(target.spelt);
          };
          const [plain = ""] = readingsOf(argument, project).map(judge);
          const opened = respell(plain, project);
          return opened === plain ? plain : judge(opened);
        });
        checked[key] = Array.isArray(value) ? absolute : absolute[0];
      }
      if (!decision) return plan.decision;
      return decision.verdict === "deny" ? decision : { ...decision, input: checked };
    },
  };
}

/** Judges any other tool by the arguments that look like paths. */
export function createOtherToolCheck(plan: ToolPlan, { files }: CheckContext): ToolCheck {
  const accesses = plan.profile.readOnly ? (["read"] as const) : (["write", "read"] as const);
  const limit = ownLimit(plan);
  const rules = new PathRules(plan, files);
  const wholeFolders = takesWholeFolders(plan.profile.name);
  const isFree = !limit && plan.profile.readOnly && !files.allReads && !files.firstRule("read");
  return {
    limit,
    decide(input, cwd) {
      if (isFree) return plan.decision;
      const found = findPathArguments(input);
      // A scoped rule is about the arguments that are surely paths, when there are some.
      const hasCertain = found.some(({ certain }) => certain);
      let decision: Decision | undefined;
      for (const { path: argument, certain } of found) {
        for (const path of readingsOf(argument, files.project)) {
          for (const access of accesses) {
            const use: FileUse = { access, path, cwd, recursive: certain && wholeFolders };
            const target = locateUse(files.project, use);
            if (certain && !plan.allowedByName)
              decision = stricter(decision, files.checkBlanket(use));
            decision = stricter(decision, rules.restrict(use, target));
            if (certain || !hasCertain) decision = stricter(decision, rules.grant(use, target));
          }
        }
      }
      return (
        decision ?? (limit ? missingArgument(limit, plan.profile.name, "path") : plan.decision)
      );
    },
  };
}
