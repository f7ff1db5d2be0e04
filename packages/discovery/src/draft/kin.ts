/** Everyday commands that go together. The likeliest of a kind come before the `|`. */
const KINDS = [
  `git add, git commit, git checkout, git stash, git fetch, git switch, git restore, git rm, git rebase
    | git branch, git mv, git merge, git pull, git reset, git ls-remote, git cherry-pick, git worktree, git tag,
    git init`,
  "mkdir, rm, cp, mv | touch, chmod, tee, rmdir, mktemp",
  `gh pr view, gh pr list, gh pr diff, gh pr checks, gh issue view, gh run view, gh run list
    | gh issue list, gh repo view, gh auth status`,
  "glab mr view, glab mr list, glab mr diff | glab issue view, glab issue list",
  "go build, go run, go mod, gofmt | go doc, go list, go env",
  "cargo build, cargo run, cargo fmt | cargo doc, cargo tree",
  "python3 -c | python *.py, python3 *.py, python -c, python -, python3 -",
  "node -e | node *.js, node *.mjs, node -p",
  ...["npm", "pnpm", "bun"].map(
    (name) => `${name} run build | ${name} run format, ${name} run dev, ${name} run lint:fix`,
  ),
  "ps | pgrep, lsof, sleep",
].map((kind) =>
  kind.split(/\s+\| /).map((part) => part.split(/,\s+/).map((command) => `Bash(${command} *)`)),
);

/** The rules of every kind. */
export const EVERYDAY_RULES: readonly string[] = KINDS.flat(2);

/** The rules of each kind that has been seen, with how many calls each is taken to be worth. */
export function kinOf(seen: ReadonlyMap<string, number>): Map<string, number> {
  const kinds = KINDS.filter((kind) => kind.flat().some((rule) => seen.has(rule)));
  return new Map(
    kinds.flatMap((kind) =>
      kind.flatMap((rules, rank) => rules.map((rule) => [rule, rank === 0 ? 1.5 : 0.5] as const)),
    ),
  );
}
