import { posix } from "node:path";
import type { FileUse } from "../../paths/file-use.js";
import { locateUse } from "../../paths/match-use.js";
import type { PathSet } from "../../paths/path-set.js";
import type { PathKey, Project } from "../../paths/project.js";
import { readingsOf } from "../../paths/tool-paths.js";
import { expandBraces } from "../../persona/rules/path-pattern.js";
import type { Input } from "../../tools/types.js";
import { STORES_RULE } from "../closed-stores.js";
import { missingArgument, stricter } from "../decision.js";
import type { ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { type CheckContext, ownLimit, type ToolCheck } from "./check.js";
import { PathRules } from "./path-rules.js";

/** Judges `Grep`, `Glob` and `LS`. A search of a folder runs with denied files left out. */
export function createSearchCheck(plan: ToolPlan, { files }: CheckContext): ToolCheck {
  const { project } = files;
  const { builtIn, mapped } = plan.profile;
  const keys = builtIn?.keys ?? [];
  const readsContents = builtIn?.action === "search";
  // Without a place for exclusions, a search reads all that its folder holds.
  const takesExclusions = !mapped || mapped.args?.glob !== undefined;
  const limit = ownLimit(plan) ?? files.firstRule("read")?.text;
  const rules = new PathRules(plan, files);
  return {
    limit,
    decide(input, cwd) {
      if (limit === undefined && !(readsContents && files.stores)) return plan.decision;
      const named = keys.flatMap((key) => input[key] ?? []);
      if (!named.every((folder) => typeof folder === "string"))
        return missingArgument(limit ?? STORES_RULE, plan.profile.name, "path");
      // The tool may ignore any key but its usual one.
      const starts = [...new Set([input.path ?? []].flat().length === 0 ? ["", ...named] : named)]
        .flatMap((folder) => readingsOf(folder, project))
        .flatMap((path) => (readsContents ? path : foldersOfGlob(path, input.pattern, project)));
      let decision: Decision | undefined;
      const searched: PathKey[] = [];
      for (const path of starts) {
        const use: FileUse = { access: "list", path: path || ".", cwd };
        const target = locateUse(project, use);
        const reads: FileUse = readsContents ? { ...use, access: "read", recursive: true } : use;
        decision = stricter(
          stricter(decision, rules.restrict(takesExclusions ? use : reads, target)),
          rules.grant(reads, target),
        );
        if (readsContents && takesExclusions)
          decision = stricter(decision, files.checkStores({ ...use, access: "read" }, target));
        searched.push(target.spelt, ...target.real);
      }
      if (!decision || decision.verdict === "deny" || !readsContents || !takesExclusions)
        return decision ?? plan.decision;
      const narrowed = leaveOut(rules.unreadable, searched, input, project, cwd);
      return narrowed ? { ...decision, input: narrowed } : decision;
    },
  };
}

/** The folders where a `Glob` call starts, which its pattern may change: `../secrets/*`. */
function foldersOfGlob(folder: string, pattern: unknown, project: Project): string[] {
  if (typeof pattern !== "string") return [folder];
  return expandBraces(pattern).map((glob) => {
    const fixed = readingsOf(/^[^*?[]*\//.exec(glob)?.[0] ?? "", project)[0] ?? "";
    return fixed.startsWith("/") ? fixed : posix.join(folder, fixed);
  });
}

/** Adds ripgrep's `!glob` exclusions to the call's `glob`. Later globs win, so ours go last. */
function leaveOut(
  sets: Pick<PathSet, "globsBeneath">[],
  searched: PathKey[],
  input: Input,
  project: Project,
  cwd = project.root,
): Input | undefined {
  const folders = new Set(
    searched.filter(
      (key) => project.fs.stat(project.absolute(project.follow(key)))?.kind !== "file",
    ),
  );
  // ripgrep drops its working directory from a path before it matches globs.
  const here = project.locate(".", cwd).spelt;
  const above = (key: PathKey): boolean => project.absolute(here).startsWith(project.absolute(key));
  if ([...folders].some(above)) folders.add(here);

  const globs = [...folders].flatMap((folder) => sets.flatMap((set) => set.globsBeneath(folder)));
  if (globs.length === 0) return undefined;
  const exclusions = globs.map((glob) => {
    // The tool splits `glob` at spaces and commas.
    const plain = glob
      .replace(/^(?:\*\*\/)+/, "")
      .replace(/\\?[\s,{}]/g, "?")
      .replace(/[^\0-\x7f]+/g, "*");
    const cased = project.ignoresCase
      ? plain.replace(/\[.*?\]|[a-z]/g, (part) =>
          part.length > 1 ? "?" : `[${part}${part.toUpperCase()}]`,
        )
      : plain;
    return `!**/${cased}`;
  });
  const own = typeof input.glob === "string" && input.glob ? [input.glob] : [];
  return { ...input, glob: [...own, ...new Set(exclusions)].join(" ") };
}
