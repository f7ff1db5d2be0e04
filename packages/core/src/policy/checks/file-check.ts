import type { FileUse } from "../../paths/file-use.js";
import { locateUse } from "../../paths/match-use.js";
import { readingsOf, respell } from "../../paths/tool-paths.js";
import type { FileArgument } from "../../tools/mcp-tools.js";
import { filesOfPatchCall } from "../../tools/patch.js";
import { STORES_RULE } from "../closed-stores.js";
import { deny, missingArgument, stricter } from "../decision.js";
import type { ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { type CheckContext, ownLimit, type ToolCheck } from "./check.js";
import { decideInEachFolder, startFolder } from "./host-arguments.js";
import { PathRules } from "./path-rules.js";

/** Judges a built-in tool that reads, writes or edits one file. */
export function createFileCheck(plan: ToolPlan, { files }: CheckContext): ToolCheck {
  const { name, builtIn } = plan.profile;
  const keys = builtIn?.keys ?? [];
  const access = builtIn?.action === "read" ? "read" : "write";
  // An edit shows the file, and whether it succeeds tells what the file holds.
  const alsoReads = builtIn?.action === "edit";
  const limit = ownLimit(plan) ?? (files.firstRule(access) ?? files.firstRule("read"))?.text;
  const bound = access === "read" ? STORES_RULE : "protected files";
  const rules = new PathRules(plan, files);
  return {
    limit,
    decide(input, cwd) {
      if (limit === undefined && access === "read" && !files.stores) return plan.decision;
      let decision: Decision | undefined;
      for (const key of keys) {
        const value = input[key];
        if (value === undefined) continue;
        if (typeof value !== "string") return missingArgument(limit ?? bound, name, key);
        for (const path of readingsOf(value, files.project)) {
          const use: FileUse = { access, path, cwd };
          const target = locateUse(files.project, use);
          decision = stricter(decision, rules.judge(use, target));
          if (alsoReads)
            decision = stricter(decision, files.check({ access: "read", path, cwd }, target));
          else if (access === "write") decision = stricter(decision, files.checkLoss(use, target));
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
      : (ownLimit(plan) ??
        (uses.map(({ access }) => files.firstRule(access)).find(Boolean) ?? files.firstRule("read"))
          ?.text);
  const rules = new PathRules(plan, files);
  return {
    limit,
    decide(input, cwd) {
      const checked = { ...input };
      let decision: Decision | undefined;
      for (const { key, from, replaces, ...kind } of uses) {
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
            if (replaces) decision = stricter(decision, files.checkLoss(use, target));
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

/** Judges a patch as one write for each path that it touches. */
export function createPatchCheck(plan: ToolPlan, { files }: CheckContext): ToolCheck {
  const keys = plan.profile.builtIn?.keys ?? [];
  const limit = ownLimit(plan) ?? (files.firstRule("write") ?? files.firstRule("read"))?.text;
  const rules = new PathRules(plan, files);
  return {
    limit,
    decide(input, cwd) {
      const changed = filesOfPatchCall(input, keys);
      const hint = 'Start each change with a line such as "*** Update File: PATH".';
      return decideInEachFolder(input, undefined, (folder) => {
        const start = startFolder(folder, cwd, files.project);
        let decision: Decision | undefined;
        for (const { path: written, reads } of changed) {
          for (const path of readingsOf(written, files.project)) {
            const use: FileUse = { access: "write", path, cwd: start };
            const target = locateUse(files.project, use);
            decision = stricter(decision, rules.judge(use, target));
            decision = stricter(
              decision,
              reads ? files.check({ ...use, access: "read" }) : files.checkLoss(use, target),
            );
          }
        }
        return decision ?? deny(limit ?? "protected files", "The patch names no file.", hint);
      });
    },
  };
}
