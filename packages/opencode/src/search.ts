import { relative, resolve } from "node:path";
import type { Fields } from "@personakit/host-kit";

/** What OpenCode's `grep` found. Paths are relative to the working directory. */
export type Found = readonly { entry: { path: string }; line: number; text: string }[];

/** A search as the host should run it, and what to make of its result. */
interface Search {
  readonly input: Fields;
  readonly finish?: (found: Found) => Promise<Fields>;
}

const DEFAULT_LIMIT = 100;
const WIDE_LIMIT = 20_000;

/**
 * The guard leaves unreadable files out by adding globs, and OpenCode takes only one. So the
 * exclusions become that one, and the model's own glob is applied to what comes back.
 */
export function withOneGlob(asked: Fields, allowed: Fields, cwd: string): Search {
  if (allowed.include === asked.include) return { input: allowed };
  const own = typeof asked.include === "string" ? asked.include : "";
  const exclusions = String(allowed.include).slice(own.length).trim().split(" ");
  const include = `!{${exclusions.map((glob) => glob.slice(1)).join(",")}}`;
  if (!own) return { input: { ...allowed, include } };

  async function finish(found: Found): Promise<Fields> {
    const { Minimatch } = await import("minimatch");
    const glob = new Minimatch(own.replace(/^(!?)\.?\//, "$1"), { dot: true, matchBase: true });
    const folder = resolve(cwd, String(allowed.path ?? "."));
    const wanted = found
      .map((match) => ({ match, path: resolve(cwd, match.entry.path) }))
      .filter(({ path }) => glob.match(relative(folder, path)));
    const kept = wanted.slice(0, Number(asked.limit) || DEFAULT_LIMIT);
    const truncated = found.length === WIDE_LIMIT || kept.length < wanted.length;
    const lines = kept.map(({ match, path }) => `${path}:${match.line}: ${match.text.trimEnd()}`);
    const more = truncated ? ["There may be more. Narrow the path or the pattern."] : [];
    return {
      output: kept.map(({ match }) => match),
      content: [`Found ${kept.length} matches`, ...lines, ...more].join("\n"),
      metadata: { matches: kept.length, truncated },
    };
  }
  return { input: { ...allowed, include, limit: WIDE_LIMIT }, finish };
}
