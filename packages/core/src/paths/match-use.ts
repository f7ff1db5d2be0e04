import { posix } from "node:path";
import type { Rule } from "../persona/rules/rule.js";
import { type FileUse, findBeneath } from "./file-use.js";
import type { WantedNames } from "./folder-skimmer.js";
import type { PathSet } from "./path-set.js";
import { childOf, type PathKey, type Project, type Target } from "./project.js";

const ONLY_LINKS: WantedNames = { globs: [], fold: (name) => name };

/** A rule, and the path that it was found to cover. */
export interface Hit {
  readonly rule: Rule;
  readonly key: PathKey;
}

/** Where a use's path leads. */
export function locateUse(project: Project, { path, cwd, keepsLastLink }: FileUse): Target {
  const target = project.locate(path, cwd);
  const name = keepsLastLink && /(?:^|\/)((?!\.\.?$)[^/]+)$/.exec(path)?.[1];
  if (!name) return target;
  const parents = project.locate(posix.dirname(path), cwd).real;
  const real = parents.map((parent) => project.keyOf(childOf(project.absolute(parent), name)));
  return { spelt: target.spelt, real };
}

/** The folder whose entries a use touches, if it touches any. */
function folderOf(project: Project, use: FileUse, real: PathKey): PathKey | undefined {
  if (use.from !== undefined) return project.locate(use.from, use.cwd).real.at(-1);
  return use.recursive ? real : undefined;
}

/** A path that the use touches and that a deny or ask covers, under either spelling. */
export function findRestricted(
  project: Project,
  set: PathSet,
  use: FileUse,
  target: Target,
  counts?: (hit: Hit) => boolean,
): Hit | undefined {
  if (set.rules.length === 0) return undefined;
  const hit = (key: PathKey, leadsTo?: readonly PathKey[]): Hit | undefined => {
    const rule =
      set.match(key, leadsTo) ?? (use.access === "list" ? set.matchEntries(key) : undefined);
    return rule && counts?.({ rule, key }) !== false ? { rule, key } : undefined;
  };
  const spelt = hit(target.spelt, target.real);
  if (spelt) return spelt;
  for (const real of target.real) {
    const direct = real === target.spelt ? undefined : hit(real);
    if (direct) return direct;
    const folder = folderOf(project, use, real);
    if (folder === undefined || project.fs.stat(project.absolute(folder))?.kind !== "directory")
      continue;
    const spellings = (relative: string, found: PathKey): PathKey[] => {
      if (relative === "") return [target.spelt, real];
      const written = childOf(target.spelt, relative);
      const landed = use.from === undefined ? found : project.follow(childOf(real, relative));
      return written === landed ? [landed] : [written, landed];
    };
    // Files that are put into an existing folder may land beyond a link there, under any name.
    const keepsNames = use.from === undefined || !project.fs.stat(project.absolute(real));
    const beneath = findBeneath(
      project,
      folder,
      use,
      (relative, found) =>
        use.followsLinks ||
        set.reachesAll ||
        spellings(relative, found).some((key) => set.mayReachInto(key)),
      (relative, found, kind) => {
        if (kind === "directory") return undefined;
        const [first, last] = spellings(relative, found) as [PathKey, PathKey?];
        return last === undefined ? hit(first) : (hit(first, [last]) ?? hit(last));
      },
      () => (keepsNames ? set.namesBeneath([...new Set([target.spelt, real])]) : undefined),
    );
    if (beneath) return beneath;
  }
  return undefined;
}

/** The allow rule that covers all that the use touches, or else a path that none covers. */
export function findGrant(
  project: Project,
  set: PathSet,
  use: FileUse,
  target: Target,
): Rule | PathKey {
  let granted: Rule | PathKey = target.spelt;
  for (const real of target.real) {
    granted = grantAt(project, set, use, real);
    if (typeof granted === "string") break;
  }
  return granted;
}

function grantAt(project: Project, set: PathSet, use: FileUse, real: PathKey): Rule | PathKey {
  const own = set.match(real);
  if (use.access === "list") return own ?? set.matchEntries(real) ?? real;
  // The folders that an allowed file needs may be made.
  if (use.folder)
    return own ?? (set.globsBeneath(real).length > 0 ? set.rules[0] : undefined) ?? real;
  const folder = folderOf(project, use, real);
  if (folder === undefined || project.fs.stat(project.absolute(folder))?.kind !== "directory") {
    return own ?? real;
  }
  let granted = set.matchTree(real);
  if (granted && !use.followsLinks && use.from === undefined) return granted;
  // In a folder that is granted whole, only links can lead elsewhere.
  const wanted = granted && use.from === undefined ? ONLY_LINKS : undefined;
  const uncovered = findBeneath(
    project,
    folder,
    use,
    () => true,
    (relative, found, kind) => {
      if (kind === "directory") return undefined;
      const key = use.from === undefined ? found : project.follow(childOf(real, relative));
      granted = set.match(key);
      return granted ? undefined : key;
    },
    () => wanted,
  );
  return uncovered ?? granted ?? own ?? real;
}
