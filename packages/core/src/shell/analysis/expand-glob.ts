import { Minimatch } from "minimatch";
import { resolveLinks } from "../../file-system.js";
import { hasOnlyStars } from "../../paths/glob.js";
import { unescapeGlob } from "../../persona/matching/escape-glob.js";
import { compileWildcard } from "../../persona/matching/wildcard.js";
import type { Line } from "./line.js";

const MAGIC = /(?<!\\)(?:\\\\)*[*?[]/;
/** Minimatch has no `[[=a=]]` or `[[.a.]]`, and takes no escape or continued line in a class. */
const UNUSUAL_CLASS = /\[[=.]|\[[^[\]\\]*\\/;

/** The test of names for one segment. A `loose` one also matches dot files, and ignores case. */
function compileSegment(segment: string, loose: boolean): (name: string) => boolean {
  if (!loose && hasOnlyStars(segment)) {
    const matches = compileWildcard(segment);
    return (name) => (segment.startsWith(".") || !name.startsWith(".")) && matches(name);
  }
  const glob = new Minimatch(UNUSUAL_CLASS.test(segment) ? `${segment.split("[")[0]}*` : segment, {
    dot: loose,
    nocase: loose,
    nobrace: true,
    noext: true,
    nonegate: true,
    nocomment: true,
  });
  return (name) => glob.match(name);
}

/**
 * The paths that a shell glob matches now, and those that the line itself creates. `certain` says
 * whether any exists now. `**` descends, as it does in zsh and with `globstar`.
 */
export function expandGlob(
  line: Line,
  pattern: string,
  cwd: string,
): { paths: string[]; certain: boolean } {
  const { project, created } = line.state;
  const absolute = (path: string): string => (path.startsWith("/") ? path : `${cwd}/${path}`);
  const real = (path: string): string => resolveLinks(project.fs, absolute(path), project.realRoot);
  const entriesOf = (prefix: string): { name: string; kind: string }[] => {
    const entries = project.fs.list(absolute(prefix));
    line.spend(1 + entries.length);
    const future = created.size > 0 ? [...(created.get(real(prefix)) ?? [])] : [];
    return [...entries, ...future.map((name) => ({ name, kind: "future" }))];
  };
  line.globbed = true;

  let found = [{ path: "", certain: true }];
  const segments = pattern.split("/");
  segments.forEach((segment, at) => {
    const last = at === segments.length - 1;
    const slash = last ? "" : "/";
    if (!MAGIC.test(segment)) {
      const name = unescapeGlob(segment);
      found = found.map(({ path, certain }) => ({ path: path + name + slash, certain }));
      if (last) found = found.filter(({ path, certain }) => !certain || exists(path, name));
      return;
    }
    const matches = compileSegment(segment, line.looseGlobs);
    const parents = found;
    found = segment === "**" && !last ? [...parents] : [];
    // The loop also visits the folders that `**` appends.
    for (const { path, certain } of parents) {
      for (const { name, kind } of entriesOf(path)) {
        if ((!last && kind === "file") || !matches(name)) continue;
        found.push({ path: path + name + slash, certain: certain && kind !== "future" });
        if (segment === "**" && kind === "directory")
          parents.push({ path: `${path}${name}/`, certain });
      }
    }
  });

  function exists(path: string, name: string): boolean {
    if (name === "") return project.fs.stat(real(path))?.kind === "directory";
    return (
      project.fs.stat(absolute(path)) !== undefined ||
      entriesOf(path.slice(0, -name.length)).some((entry) => entry.name === name)
    );
  }

  return {
    paths: [...new Set(found.map(({ path }) => path))].sort(),
    certain: found.some(({ certain }) => certain),
  };
}
