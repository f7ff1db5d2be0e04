import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Launch, LIMITS, type Rule } from "@personakit/core";
import { projectFolders } from "../folders.js";
import { mentionedPaths } from "./mentions.js";

const FILES = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md"];

const literal = (path = ""): string => path.replace(/[()[\]{}*?!+@|]/g, "\\$&");

/**
 * Patterns for `claudeMdExcludes`. A CLAUDE.md can import any file with `@path`, and no hook is
 * asked, so the files that the persona's rules keep from being read are excluded.
 */
export function unreadableInstructions(launch: Launch): string[] {
  const { persona, root } = launch.policy;
  const onReads = (rules: readonly Rule[]) => rules.filter(({ tool }) => tool === "Read");
  const denied = onReads([...persona.deny, ...persona.ask]).flatMap(({ scope, when }) =>
    scope && !when ? scope.pattern : [],
  );
  const leftOut = persona.allow.flatMap(({ rules }) =>
    onReads(rules).flatMap(({ except = [] }) => except),
  );
  const globs = [...denied, ...leftOut].flatMap((written) => {
    const pattern = written.replace(/\/$/, "");
    let glob = `${literal(root)}/${pattern.replace(/^\.\//, "")}`;
    if (pattern.startsWith("/")) glob = pattern.replace(/^\/+/, "/");
    else if (pattern.startsWith("~/")) glob = literal(launch.env.HOME) + pattern.slice(1);
    else if (!pattern.includes("/") || pattern.startsWith("**/")) glob = `**/${pattern}`;
    return [glob, `${glob}/**`];
  });
  return globs.length > 0 ? [...globs, ...linksToUnreadable(launch).map(literal)] : [];
}

/** Claude Code matches a path as it is spelt, so a link would get past the patterns. */
function linksToUnreadable(launch: Launch): string[] {
  const paths = new Set(
    projectFolders(launch).flatMap((folder) => [
      ...FILES.map((name) => join(folder, name)),
      join(folder, ".claude/rules"),
    ]),
  );
  const read = new Set<string>();
  const found: string[] = [];
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) continue;
    const real = realpathSync(path);
    if (launch.policy.checkPath(path, "read").verdict !== "allow") found.push(path);
    else if (read.has(real)) continue;
    else if (stats.isDirectory() && path.includes(".claude/rules"))
      for (const name of readdirSync(path)) paths.add(join(path, name));
    else if (stats.isFile() && stats.size <= LIMITS.manifestBytes)
      for (const next of mentionedPaths(launch, readFileSync(path, "utf8"), dirname(real)))
        paths.add(next);
    read.add(real);
  }
  return found;
}
