import { join, relative } from "node:path";
import type { Decision } from "@personakit/core";
import { isWithin } from "@personakit/core/internal";
import type { Block } from "../block.js";
import { showCommand } from "../shims/command-rules.js";
import type { ShimContext } from "../shims/context.js";
import { CHANGED_PATHS, stashAction, unlike, unstaged } from "./changed-paths.js";
import type { GitCall } from "./git-call.js";
import { exactPattern } from "./patterns.js";

/** They take in every file that they find. */
const SWEEPING = ["add", "stage", "commit", "stash", "clean"];
const MOST_NAMED = 5;

/** Whether a call may change files of the work tree, or take them in. */
export const usesWorkTree = ({ subcommand, given }: GitCall): boolean =>
  subcommand === "commit"
    ? given.has("-a", "--all") || given.positionals.length > 0
    : SWEEPING.includes(subcommand) || CHANGED_PATHS.has(subcommand);

/**
 * Keeps a command from files that are locked or hidden. Those that it would only sweep up are left
 * out of its arguments. If it would still change one, the block is returned and nothing has run.
 */
export async function guardWorkTree(
  call: GitCall,
  context: ShimContext,
): Promise<Block | undefined> {
  const at = (path: string) => join(call.place.top, path);
  const hidden = (path: string) => context.whyHidden(at(path));
  const locked = (path: string) => context.whyLocked(at(path));
  const changed = new Set(await CHANGED_PATHS.get(call.subcommand)?.(call));

  const leftOut = await findLeftOut(call, changed, context);
  const named = call.given.positionals.map((path) => join(call.place.prefix, path));
  const asked = leftOut.filter((path) => named.includes(path) && hidden(path));
  if (asked.length > 0) return refusal(call, "take in", asked, hidden);
  for (const path of leftOut) changed.delete(path);

  // Without a stand-in, git can change a hidden file. It must not drop the user's edit, or rename it.
  const isFixed = context.isolated || call.subcommand === "mv";
  const atRisk = !isFixed && [...changed].some(hidden) ? await unlike(call, "HEAD") : [];
  const why = (path: string) =>
    locked(path) ?? (isFixed || atRisk.includes(path) ? hidden(path) : undefined);
  const blocked = [...changed].filter(why);
  if (blocked.length > 0) return refusal(call, "change", blocked, why);

  if (leftOut.length === 0) return undefined;
  leaveOut(call, leftOut);
  const swept = await stillCleaned(call, leftOut);
  return swept.length > 0
    ? refusal(call, "remove", swept, (path) => hidden(path) ?? locked(path))
    : undefined;
}

/** `git clean -X` removes an ignored folder with all in it, whatever the patterns say of those files. */
async function stillCleaned(call: GitCall, paths: readonly string[]): Promise<string[]> {
  const { subcommand, given, place } = call;
  if (subcommand !== "clean" || !given.has("-X") || given.has("-n", "--dry-run")) return [];
  const args = call.args
    .slice(0, given.afterDashes ? call.args.indexOf("--") : undefined)
    .filter((word) => word !== "--");
  const trial = [
    ...args,
    "--dry-run",
    "--no-quiet",
    "--no-interactive",
    "--",
    ...(given.afterDashes ?? []),
  ];
  const { text } = await call.shim.query(
    `LC_ALL=C ${call.git("-c", "core.quotePath=false", "clean", ...trial)}`,
  );
  const folders = [...text.matchAll(/^Would remove (.+\/)$/gm)].map(([, path = ""]) =>
    join(place.prefix, path),
  );
  return paths.filter((path) => folders.some((folder) => path.startsWith(folder)));
}

async function findLeftOut(
  call: GitCall,
  changed: ReadonlySet<string>,
  { whyHidden, whyLocked, hiddenGlobs, existing }: ShimContext,
): Promise<string[]> {
  const { subcommand, given, place } = call;
  const hidden = (path: string) => whyHidden(join(place.top, path));
  const locked = (path: string) => whyLocked(join(place.top, path));
  const others = (...args: string[]) =>
    call.list(["ls-files", "-z", "--others", "--full-name", ...args]);
  async function untracked(withIgnored: boolean, paths: readonly string[]): Promise<string[]> {
    const seen = await others("--exclude-standard", "--", ...(paths.length > 0 ? paths : [":/"]));
    // Programs may write build output, so of what git ignores only what is covered now counts.
    const covered = withIgnored ? Object.values(existing()).flat() : [];
    const inside = covered.filter((path) => isWithin(place.top, path));
    if (inside.length === 0) return seen;
    const pathspecs = inside.map((path) => `:(top,literal)${relative(place.top, path)}`);
    return [...new Set([...seen, ...(await others("--", ...pathspecs))])];
  }
  const edited = async () =>
    hiddenGlobs.length > 0 ? (await unstaged(call, given.positionals)).filter(hidden) : [];
  const isKept = (path: string) => hidden(path) ?? locked(path);

  if (subcommand === "clean")
    return (await untracked(given.has("-x", "-X"), given.positionals)).filter(isKept);
  if (!SWEEPING.includes(subcommand) || given.has("--pathspec-from-file")) return [];
  if (subcommand === "commit") return edited();
  if (subcommand === "stash") {
    const { action, paths } = stashAction(call);
    if ((action !== "push" && action !== "save") || given.has("-S", "--staged")) return [];
    const all = given.has("-a", "--all");
    const found = all || given.has("-u", "--include-untracked") ? await untracked(all, paths) : [];
    return [...[...changed].filter(hidden), ...found.filter(isKept)];
  }
  const onlyTracked = given.has("-u", "--update", "-p", "--patch");
  if (given.positionals.length === 0 && !onlyTracked && !given.has("-A", "--all")) return [];
  const found = onlyTracked ? [] : await untracked(given.has("-f", "--force"), given.positionals);
  // Adding changes no file. So a persona may add one that it names, or that is locked as any new file is.
  const anyFile = locked("any new file");
  const named = new Set(given.positionals.map((path) => join(place.prefix, path)));
  const isSingledOut = (path: string) => {
    const lock = named.has(path) ? undefined : locked(path);
    return lock && lock.rule !== anyFile?.rule;
  };
  return [...(await edited()), ...found.filter((path) => hidden(path) ?? isSingledOut(path))];
}

function leaveOut(call: GitCall, paths: readonly string[]): void {
  const { subcommand, given } = call;
  if (subcommand === "clean") {
    // Unlike a pathspec, a pattern also keeps the folder around the file. -X removes what is ignored.
    const sign = given.has("-X") ? "!" : "";
    const kept = paths.map((path) => `--exclude=${sign}${exactPattern(path.replace(/\/$/, ""))}`);
    call.extend(kept);
    return;
  }
  const isStash = subcommand === "stash";
  const hasPaths = (isStash ? stashAction(call).paths : given.positionals).length > 0;
  const pathspecs = [...(hasPaths ? [] : [":/"]), ...paths.map(excluding)];
  if (isStash && stashAction(call).action === "save") {
    const message = given.positionals.slice(1).join(" ");
    const options = given.options.flatMap(({ name, value }) => (value ? [name, value] : [name]));
    call.args = ["push", ...options, ...(message ? ["-m", message] : []), "--", ...pathspecs];
    return;
  }
  const commitsAll = subcommand === "commit" && !hasPaths;
  call.extend(commitsAll ? ["--no-all", "--include"] : [], pathspecs);
}

const excluding = (path: string) => `:(top,literal,exclude)${path}`;

/** The block of a command that is not run, because of these paths. */
export function refusal(
  call: GitCall,
  verb: string,
  paths: readonly string[],
  why: (path: string) => Decision | undefined,
  cure = "Name only other paths, or ask the user to run it.",
): Block {
  const cause = why(paths[0] ?? "");
  const command = showCommand(call.shim.words);
  const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "";
  const files = `${paths.slice(0, MOST_NAMED).join(", ")}${more}`;
  return {
    call: { tool: "Bash", input: { command } },
    decision: {
      verdict: "deny",
      rule: cause?.rule ?? null,
      reason: `\`${command}\` would ${verb} ${files}, so none of it was done. ${cause?.reason}`,
      hint: `${cure} ${cause?.hint ?? ""}`.trim(),
    },
  };
}
