import type { Project } from "../../paths/project.js";
import { readingsOf } from "../../paths/tool-paths.js";
import { asLine, findArguments } from "../../tools/find-arguments.js";
import { mainKeysOf, type ToolProfile } from "../../tools/tool-profile.js";
import type { Input } from "../../tools/types.js";
import { deny, excerpt, missingArgument, stricter } from "../decision.js";
import type { Decision } from "../types.js";
import type { CheckContext, ToolCheck } from "./check.js";

/** What shell tools call their working folder. */
const FOLDER_KEYS = ["cwd", "workdir", "dir_path", "working_directory", "workingDirectory"];

/** Where a tool starts that may be given its own working folder. */
export function startFolder(folder: unknown, cwd: string | undefined, project: Project): string {
  if (typeof folder !== "string") return cwd ?? project.root;
  return project.absolute(project.locate(folder, cwd).spelt);
}

/**
 * Decides a command for each folder in which it may start. The tool is known to honour the
 * `declared` key. It may ignore any other, so the folder of the call counts too.
 */
export function decideInEachFolder(
  input: Input,
  declared: string | undefined,
  decide: (folder: unknown) => Decision,
): Decision {
  let decision = decide(declared && input[declared]);
  for (const key of FOLDER_KEYS) {
    if (key !== declared && input[key] !== undefined)
      decision = stricter(decision, decide(input[key]));
  }
  return decision;
}

/** Wraps the check of a shell tool, for the arguments that say where and by what a line is run. */
export function withShellArguments(check: ToolCheck, { mapped }: ToolProfile): ToolCheck {
  const { limit } = check;
  const declared = mapped && !mapped.args?.cwd ? undefined : "cwd";
  return {
    limit,
    decide(input, cwd, runs) {
      if (
        limit &&
        input.shell &&
        !/^(?:(?:\/usr)?\/bin\/)?(?:ba|z)?sh$/.test(String(input.shell))
      ) {
        const reason = `A line for ${excerpt(String(input.shell))} cannot be checked against ${limit}.`;
        return deny(limit, reason, 'Leave out "shell".');
      }
      const how = input.shell ? { sandboxed: runs?.sandboxed } : runs;
      // Some hosts take a command as a list of words.
      const command = asLine(input.command);
      const isPlain = (folder: unknown) => folder === input.cwd && command === input.command;
      return decideInEachFolder(input, declared, (folder) =>
        check.decide(isPlain(folder) ? input : { ...input, command, cwd: folder }, cwd, how),
      );
    },
  };
}

/** Wraps a check so that it takes, and gives back, the host's names for the arguments. */
export function withHostNames(check: ToolCheck, profile: ToolProfile): ToolCheck {
  const { args = {}, hostName = profile.name } = profile.mapped ?? {};
  const names = Object.entries(args);
  const [mainKey] = mainKeysOf(profile);
  const needsMainKey = !/^(?:search|list|patch)$/.test(profile.builtIn?.action ?? "");
  const { limit } = check;
  return {
    limit,
    decide(input, cwd, runs) {
      if (limit && mainKey && needsMainKey && names.some(([, key]) => key === mainKey)) {
        if (input[mainKey] === undefined) return missingArgument(limit, hostName, mainKey);
      }
      const ours = { ...input };
      for (const [, theirs] of names) delete ours[theirs];
      for (const [own, theirs] of names) ours[own] = input[theirs];
      const decision = check.decide(ours, cwd, runs);
      if (!decision.input) return decision;
      const changed = Object.entries(decision.input).flatMap(([key, value]) =>
        value === ours[key] ? [] : [[args[key] ?? key, value]],
      );
      return { ...decision, input: { ...input, ...Object.fromEntries(changed) } };
    },
  };
}

/** Wraps the check of a file tool with a well-known name. It may be the user's own, with more paths. */
export function withOtherPaths(
  check: ToolCheck,
  profile: ToolProfile,
  { files }: CheckContext,
): ToolCheck {
  const accesses = profile.readOnly ? (["read"] as const) : (["write", "read"] as const);
  const judged = mainKeysOf(profile);
  return {
    limit: check.limit,
    decide(input, cwd) {
      let decision = check.decide(input, cwd);
      const rest = Object.entries(input).filter(([key]) => !judged.includes(key));
      for (const { path: argument, certain } of findArguments(Object.fromEntries(rest), false)
        .paths)
        for (const path of certain ? readingsOf(argument, files.project) : [])
          for (const access of accesses)
            decision = stricter(decision, files.check({ access, path, cwd }));
      return decision;
    },
  };
}
