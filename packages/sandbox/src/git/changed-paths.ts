import { posix } from "node:path";
import { quoteWord } from "@personakit/core/internal";
import type { GitCall } from "./git-call.js";

/** Works out the files, from the top of the work tree, that a command would create, change or remove. */
type Predict = (call: GitCall) => Promise<string[]>;

const NAMES = ["-r", "-z", "--name-only", "--no-renames", "--ignore-submodules"];

const emptyTree = async (call: GitCall) =>
  (await call.query("hash-object", "-t", "tree", "--stdin")).text.trim();

const head = async (call: GitCall) => (await call.resolve("HEAD")) ?? emptyTree(call);

const between = (call: GitCall, from: string, to: string) =>
  call.list(["diff-tree", ...NAMES, from, to, "--"]);

/** Git rewrites a file whose times differ from the index's, so those are brought up to date first. */
async function differing(call: GitCall, ...args: string[]): Promise<string[]> {
  const refresh = call.git("update-index", "-q", "--unmerged", "--refresh");
  const [command = "", ...rest] = args;
  const { text } = await call.shim.query(
    `${refresh} >/dev/null; ${call.git(command, ...NAMES, ...rest)}`,
  );
  return text.split("\0").filter(Boolean);
}

/** The tracked files that are not as they are in a tree. */
export const unlike = (call: GitCall, tree: string, paths: readonly string[] = []) =>
  differing(call, "diff-index", tree, "--", ...paths);

/** The tracked files that are not as they are in the index. */
export const unstaged = (call: GitCall, paths: readonly string[] = []) =>
  differing(call, "diff-files", "--", ...paths);

const staged = (call: GitCall, tree: string) =>
  call.list(["diff-index", "--cached", ...NAMES, tree, "--"]);

async function touchedBy(call: GitCall, revisions: readonly string[]): Promise<string[]> {
  const changes = call.git("diff-tree", "--stdin", "--root", "-m", "--no-commit-id", ...NAMES);
  const { text } = await call.shim.query(
    `${call.git("rev-list", ...revisions, "--")} | ${changes}`,
  );
  return text.split("\0").filter(Boolean);
}

const tracked = (call: GitCall, paths: readonly string[]) =>
  paths.length > 0 ? call.list(["ls-files", "-z", "--full-name", "--", ...paths]) : [];

/** The command's pathspecs: `given`, or those of `--pathspec-from-file`. */
async function pathspecs(call: GitCall, given: readonly string[]): Promise<readonly string[]> {
  const file = call.given.value("--pathspec-from-file");
  if (file === undefined) return given;
  const { top, prefix } = call.place;
  const path = file === "-" ? await call.saveInput() : posix.resolve(top, prefix, file);
  const { text } = await call.shim.query(`command -p cat ${quoteWord(path)}`);
  return text.split(call.given.has("--pathspec-file-nul") ? "\0" : /\r?\n/).filter(Boolean);
}

/** A name may also be a branch of one remote, which git then creates here, or `A...B`. */
async function branchOrCommit(call: GitCall, name: string): Promise<string | undefined> {
  if (name.includes("...")) {
    const sides = name.split("...").map((side) => side || "HEAD");
    return (await call.list(["merge-base", ...sides], "\n"))[0];
  }
  const found = await call.resolve(name);
  if (found || /[*?[]/.test(name)) return found;
  const format = "--format=%(objectname)";
  return (await call.list(["for-each-ref", format, `refs/remotes/*/${name}`], "\n"))[0];
}

const moveTo = async (call: GitCall, target: string) =>
  call.given.has("-f", "--force", "--discard-changes")
    ? unlike(call, target)
    : between(call, await head(call), target);

async function autostashed(call: GitCall): Promise<string[]> {
  if (call.given.has("--no-autostash")) return [];
  const isOn =
    call.given.has("--autostash") ||
    (await call.query("config", "--bool", `${call.subcommand}.autostash`)).text === "true\n";
  return isOn ? unlike(call, "HEAD") : [];
}

const checkout: Predict = async (call) => {
  const { operands, afterDashes } = call.given;
  const [first] = operands;
  const source =
    first === undefined
      ? undefined
      : ((await branchOrCommit(call, first)) ?? (await call.resolve(first, "tree")));
  const paths = await pathspecs(call, afterDashes ?? operands.slice(source ? 1 : 0));
  if (paths.length === 0) return moveTo(call, source ?? (await head(call)));
  if (!source) return unstaged(call, paths);
  // Files that the source lacks are kept.
  const kept = call.given.has("--no-overlay") ? [] : ["--diff-filter=a"];
  return differing(call, "diff-index", ...kept, source, "--", ...paths);
};

const switchBranch: Predict = async (call) => {
  const target = call.given.has("--orphan")
    ? await emptyTree(call)
    : await branchOrCommit(call, call.given.positionals[0] ?? "HEAD");
  return target ? moveTo(call, target) : [];
};

const restore: Predict = async (call) => {
  const { given } = call;
  const toIndex = given.has("-S", "--staged");
  if (toIndex && !given.has("-W", "--worktree")) return [];
  const source = given.value("-s", "--source") ?? (toIndex ? "HEAD" : undefined);
  const paths = await pathspecs(call, given.positionals);
  return source ? unlike(call, source, paths) : unstaged(call, paths);
};

const reset: Predict = async (call) => {
  const target = call.given.operands[0] ?? "HEAD";
  if (call.given.has("--hard")) return unlike(call, target);
  if (call.given.has("--merge")) return staged(call, target);
  return call.given.has("--keep") ? between(call, "HEAD", target) : [];
};

async function mergedIn(call: GitCall, name: string): Promise<string[]> {
  const [ours, theirs] = [await head(call), await call.resolve(name)];
  if (!theirs) return [];
  const trial = ["merge-tree", "--write-tree", "--allow-unrelated-histories", ours, theirs];
  const [tree = ""] = await call.list(trial, "\n");
  if (/^[0-9a-f]{40,}$/.test(tree)) return between(call, ours, tree);
  // Git before 2.38 cannot try a merge.
  const [base = ours] = await call.list(["merge-base", ours, theirs], "\n");
  const differs = new Set(await between(call, ours, theirs));
  return (await between(call, base, theirs)).filter((path) => differs.has(path));
}

const merge: Predict = async (call) => {
  const { given } = call;
  if (given.has("--abort")) return staged(call, "HEAD");
  if (given.has("--continue", "--quit") || given.value("-s", "--strategy") === "ours") return [];
  let paths = await autostashed(call);
  for (const name of given.positionals.length > 0 ? given.positionals : ["@{upstream}"]) {
    paths = paths.concat(await mergedIn(call, name));
  }
  return paths;
};

const rebase: Predict = async (call) => {
  const { given } = call;
  if (given.has("--abort")) return unlike(call, "ORIG_HEAD");
  if (given.has("--skip")) return unlike(call, "HEAD");
  if (given.has("--continue", "--quit", "--edit-todo", "--show-current-patch")) return [];
  const fromRoot = given.has("--root");
  const [named = "@{upstream}", branch = "HEAD"] = fromRoot
    ? [undefined, ...given.positionals]
    : given.positionals;
  const upstream = fromRoot ? undefined : await call.resolve(named);
  if (!fromRoot && !upstream) return [];
  const base = given.has("--keep-base") ? `${upstream}...${branch}` : upstream;
  const ontoName = given.value("--onto") ?? base;
  const onto = ontoName && (await branchOrCommit(call, ontoName));
  const stashed = await autostashed(call);
  const rewrites = given.has(
    "-i",
    "--interactive",
    "-f",
    "--force-rebase",
    "--no-ff",
    "-x",
    "--exec",
    "--signoff",
    "--autosquash",
  );
  const [forkedAt] = upstream ? await call.list(["merge-base", upstream, branch], "\n") : [];
  if (onto && onto === forkedAt && !rewrites) {
    return [...stashed, ...(await between(call, "HEAD", branch))];
  }
  const picked = await touchedBy(call, [
    "--no-merges",
    upstream ? `${upstream}..${branch}` : branch,
  ]);
  return [...stashed, ...(onto ? await between(call, "HEAD", onto) : []), ...picked];
};

const pick: Predict = async (call) => {
  const { given } = call;
  if (given.has("--abort", "--skip")) return staged(call, "HEAD");
  const names = given.positionals.map((name) => (name === "-" ? "@{-1}" : name));
  const parent = given.value("-m", "--mainline");
  if (parent && names.length === 1) return between(call, `${names[0]}^${parent}`, `${names[0]}`);
  return names.length > 0 ? touchedBy(call, ["--no-walk", ...names]) : [];
};

/** What `git stash` is asked to do, and the pathspecs of a `push`. */
export function stashAction({ args, given }: GitCall): { action: string; paths: string[] } {
  const [first = "-"] = args;
  if (first.startsWith("-")) return { action: "push", paths: given.positionals };
  return { action: first, paths: first === "push" ? given.positionals.slice(1) : [] };
}

const stash: Predict = async (call) => {
  const { action, paths } = stashAction(call);
  if (action === "push" || action === "save") {
    if (call.given.has("-S", "--staged")) return staged(call, "HEAD");
    return unlike(call, "HEAD", await pathspecs(call, paths));
  }
  if (!["pop", "apply", "branch"].includes(action)) return [];
  const name = call.given.positionals[action === "branch" ? 2 : 1] ?? "0";
  const entry = /^\d+$/.test(name) ? `refs/stash@{${name}}` : name;
  return [
    ...(await between(call, `${entry}^1`, entry)),
    ...(await call.list(["ls-tree", "-r", "-z", "--name-only", "--full-tree", `${entry}^3`])),
    ...(action === "branch" ? await between(call, "HEAD", `${entry}^1`) : []),
  ];
};

const remove: Predict = async (call) =>
  call.given.has("--cached", "-n", "--dry-run")
    ? []
    : tracked(call, await pathspecs(call, call.given.positionals));

const move: Predict = async (call) => {
  if (call.given.has("-n", "--dry-run")) return [];
  const { top, prefix } = call.place;
  const fromTop = (path: string) => posix.relative(top, posix.resolve(top, prefix, path));
  const sources = call.given.positionals.map(fromTop);
  const target = sources.pop() ?? "";
  const intoFolder = (await call.shim.query(`[[ -d ${quoteWord(posix.join(top, target))} ]]`)).ok;
  const files = await tracked(
    call,
    sources.map((source) => `:(top,literal)${source}`),
  );
  return files.flatMap((file) => {
    const source = sources.find((each) => `${file}/`.startsWith(`${each}/`)) ?? file;
    const name = intoFolder ? posix.basename(source) : "";
    return [file, posix.join(target, name, file.slice(source.length))];
  });
};

const patch: Predict = async (call) => {
  const { given, subcommand } = call;
  if (given.has("--abort", "--skip")) return staged(call, "HEAD");
  const applies =
    subcommand === "am"
      ? !given.has(
          "--continue",
          "-r",
          "--resolved",
          "--quit",
          "--show-current-patch",
          "--allow-empty",
          "--retry",
        )
      : !given.has("--cached") &&
        (given.has("--apply") || !given.has("--check", "--stat", "--numstat", "--summary"));
  if (!applies) return [];
  const files: string[] = [];
  for (const file of given.positionals.length > 0 ? given.positionals : ["-"]) {
    const { top, prefix } = call.place;
    const isStream = file === "-" || /^\/dev\/(?:stdin|fd\/\d+)$/.test(file);
    files.push(isStream ? await call.saveInput(file) : posix.resolve(top, prefix, file));
  }
  const options = given.options
    .filter(({ name }) => ["-p", "--directory", "--exclude", "--include"].includes(name))
    .flatMap(({ name, value = "" }) => [name, value]);
  const from = subcommand === "am" ? ["-C", call.place.top] : [];
  const names = (...more: string[]) =>
    call.list([...from, "apply", "--numstat", "-z", ...options, ...more, "--", ...files]);
  // A rename is listed by its new name, so the reverse gives the old one.
  const lines = [...(await names()), ...(await names("-R"))];
  return lines.map((line) => line.replace(/^\S+\t\S+\t/, ""));
};

/** By subcommand. `pull` is absent: it fetches, and its `merge` or `rebase` then meets the shim. */
export const CHANGED_PATHS: ReadonlyMap<string, Predict> = new Map(
  Object.entries({
    checkout,
    switch: switchBranch,
    restore,
    reset,
    merge,
    rebase,
    "cherry-pick": pick,
    revert: pick,
    stash,
    rm: remove,
    mv: move,
    apply: patch,
    am: patch,
  }),
);
