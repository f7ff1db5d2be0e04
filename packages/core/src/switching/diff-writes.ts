import { posix } from "node:path";
import type { Persona } from "../persona/persona.js";
import { hasLimits } from "../policy/create-policy.js";
import { expandPathPattern } from "../policy/paths/path-glob.js";
import { isInside } from "../policy/paths/project.js";
import { ProtectedFiles, writeAllowsOf } from "../policy/paths/protected-files.js";
import { memoize } from "../review/lint-context.js";
import { expandBraces } from "../rules/path-pattern.js";
import type { Rule } from "../rules/rule.js";
import type { Cover } from "./diff-cover.js";

/** Between them, these folders hold a protected file of every name. */
const GUARDED_FOLDERS = ["", ".git", ".claude", "mew", "~", "~/.config", "~/.wmind"];

/**
 * Finds the new allows that look narrower than `Write` and yet grant more: those that name a
 * protected file, or a path outside the project, which an unattended run needs named.
 */
export function newlyNamedWrites(from: Persona, to: Persona, cover: Cover): Rule[] {
  const { project } = cover;
  const guard = new ProtectedFiles({ ...from, allow: [], ask: [] }, [], project);
  const isProtected = (folder: string, name: string): boolean => {
    const path = posix.join(
      folder.replace("~", () => project.home),
      name,
    );
    const key = project.keyOf(posix.resolve(project.root, path));
    return guard.find({ access: "write", path }, { spelt: key, real: [key] }) !== undefined;
  };
  const ownNames = new Set(from.files.map((file) => posix.basename(file)));
  const unlocks = memoize(
    (name) =>
      ownNames.has(name) ||
      GUARDED_FOLDERS.some((folder) => isProtected(folder, name.replace(/[[\]]/g, ""))),
  );
  const old = writeAllowsOf(from);
  const wasNamed = cover.by(old, "narrow");
  const wasNamedAs = memoize((name) =>
    cover.by(
      old.filter((rule) => namesIn(rule).includes(name)),
      "narrow",
    ),
  );

  return writeAllowsOf(to).filter((rule) => {
    const globs = expandPathPattern(rule.scope?.pattern ?? "", "narrow", project);
    if (globs.some(({ base }) => !isInside(base)) && !wasNamed(rule)) return true;
    return (
      hasLimits(from) && namesIn(rule).some((name) => unlocks(name) && !wasNamedAs(name)(rule))
    );
  });
}

function namesIn({ scope }: Rule): string[] {
  return expandBraces(scope?.pattern ?? "")
    .flatMap((alternative) => alternative.split("/"))
    .filter((name) => !/^(?:\.{0,2}|~)$|\*/.test(name));
}
