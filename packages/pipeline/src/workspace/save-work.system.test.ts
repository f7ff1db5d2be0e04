import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { COMMIT, contents, INIT, mount, REPO, setUp, sh } from "../../test/workspaces.js";

const CLONE = `${REPO}; git switch -qc theirs; echo t >theirs; ${COMMIT}; git switch -q main
  git clone -q --bare . ../remote; git remote add origin ../remote; git fetch -q; git branch -qD theirs`;
const STATE = `git status -sb; git for-each-ref; git ls-files -s; git stash list -p; git diff
  git reflog; git config --get-regexp '^branch' || true; git fsck --no-dangling --no-progress`;
const WORKTREE = { type: "worktree", branch: "work" };
const changedIn = (patch) => fs.readFileSync(patch, "utf8").match(/(?<=^diff --git a\/)\S+/gm);

/** Runs the script in a workspace, saves that, and builds it again from the files alone. */
async function saveAndRebuild(project, script, request = {}) {
  const world = await setUp(project);
  const to = { patch: world.patch, bundle: join(world.temp, "bundle") };
  const first = await world.workspaces.create("one", request);
  sh(first.dir, script);
  const saved = await first.save(to);
  const stateOf = ({ dir }) => sh(dir, STATE) + contents(dir);
  const before = stateOf(first);
  const files = { patch: saved.hasPatch && to.patch, bundle: saved.hasBundle && to.bundle };
  const rebuilt = await (await world.open()).create("one", request, files);
  expect(fs.existsSync(first.dir)).toBe(false);
  expect(stateOf(rebuilt)).toBe(before);
  return { ...world, ...to, saved, rebuilt };
}

test.each([
  [
    "commits, an upstream, tags, stashes, and staged and unstaged work",
    `${CLONE}; echo u >untracked; git branch old`,
    `git switch -qc fix; echo 1 >a; git commit -qam one; git push -qu origin fix; git tag -am v v1
     echo 2 >a; git stash -q; echo 3 >a; git stash -qu; git branch -qD old
     echo staged >a; git add a; echo later >a; git rm -q src/b; echo n >new`,
    ["fix"],
  ],
  ["a detached HEAD", REPO, `echo 1 >a; ${COMMIT}`, ["HEAD"], { type: "worktree" }],
  ["a branch that was left", REPO, `echo 1 >a; ${COMMIT}; git switch -q main`, ["work"], WORKTREE],
  ["packed objects and refs", REPO, `echo 1 >a; ${COMMIT}; git gc -q`, ["main"]],
  ["a first commit", `${INIT}; echo a >a`, COMMIT, ["main"]],
  [
    "SHA-256",
    REPO.replace("init", "init --object-format=sha256"),
    `echo 1 >a; ${COMMIT}`,
    ["main"],
  ],
  ["only a new branch", REPO, "git switch -qc empty", []],
  ["a readonly mount", REPO, "git tag t; echo n >new", [], mount(".", "project")],
])("a workspace is built again with %s", async (_, project, script, branches, request = {}) => {
  const { saved, rebuilt, root, bundle, temp } = await saveAndRebuild(project, script, request);
  expect(saved.branches).toEqual(branches);
  for (const branch of branches) {
    const fetched = sh(root, `git fetch -q ${bundle} ${branch}; git rev-parse FETCH_HEAD`);
    expect(fetched).toBe(sh(rebuilt.dir, `git rev-parse ${branch}`));
  }
  expect(await rebuilt.save({ patch: join(temp, "p2"), bundle: join(temp, "b2") })).toEqual(saved);
});

test.each(["merge", "rebase"])("a %s that stopped at a conflict can go on", async (how) => {
  const { rebuilt } = await saveAndRebuild(
    REPO,
    `git switch -qc x; echo x >a; ${COMMIT}; git switch -q main; echo m >a; ${COMMIT}; ! git ${how} x`,
  );
  const goOn = `echo both >a; git add a; GIT_EDITOR=true git ${how} --continue >&2`;
  expect(sh(rebuilt.dir, `${goOn}; git branch --contains x; git show main:a`)).toBe(
    "* main\n  x\nboth\n",
  );
});

test("a bundle holds no login, no program and no file that a link leads to", async () => {
  const { temp, workspaces, patch } = await setUp(`${REPO}; echo secret >../outside`);
  const { dir, save } = await workspaces.create("one");
  sh(
    dir,
    `git remote add fork https://me:secret@example.com/r; git config core.pager secret
     git remote add near ${temp}; ln -s ${temp}/outside .git/MERGE_MSG`,
  );
  await save({ patch, bundle: join(temp, "bundle") });
  const read = "git fetch -q bundle refs/personakit/workspace; git show FETCH_HEAD";
  const held = sh(temp, `git init -q; ${read}`);
  expect(held).toContain("https://example.com/r");
  expect(held).not.toMatch(/secret|workspace-test-/);
});

test("git runs once to find that nothing has changed, and edits alone need no bundle", async () => {
  const { temp, workspaces, patch } = await setUp();
  const { dir, save } = await workspaces.create("one");
  const counter = `#!/bin/sh\necho >>${temp}/count\nexec ${sh(temp, "command -v git").trim()} "$@"\n`;
  fs.mkdirSync(join(temp, "bin"));
  fs.writeFileSync(join(temp, "bin/git"), counter, { mode: 0o755 });
  vi.stubEnv("PATH", `${temp}/bin:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const to = { patch, bundle: join(temp, "bundle") };
  expect(await save(to)).toEqual({ hasPatch: false, hasBundle: false, branches: [] });
  expect(sh(temp, "cat count")).toBe("\n");
  sh(dir, "echo x >a; git status");
  expect(await save(to)).toEqual({ hasPatch: true, hasBundle: false, branches: [] });
});

test("an ignored file that a step adds by force is kept", async () => {
  const script = "mkdir data; echo n >data/new; git add -f data/new; git commit -qm new";
  const { root, patch } = await saveAndRebuild(REPO, script);
  expect(sh(root, `git apply ${patch}; cat data/new`)).toBe("n\n");
});

test.each(["copy", "worktree"])("a patch of Git LFS files from a %s applies", async (type) => {
  const global = fs.mkdtempSync(join(tmpdir(), "lfs-test-"));
  onTestFinished(() => fs.rmSync(global, { recursive: true }));
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(global, "config"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { root, patch, rebuilt } = await saveAndRebuild(
    `git lfs install --skip-repo; ${INIT}; git lfs track '*.bin'; echo a >a
     printf 'old\\0' >one.bin; echo old >gone.bin; ${COMMIT}`,
    `printf 'new\\0' >one.bin; rm gone.bin; echo added >two.bin; echo b >a; ${COMMIT}`,
    { type },
  );
  expect(sh(root, `git apply ${patch}; cat a *.bin`)).toBe("b\nnew\0added\n");
  expect(sh(rebuilt.dir, "rm *.bin; git checkout -q .; cat *.bin")).toBe("new\0added\n");
});

test.each([
  ["the project", `${CLONE}; git branch -q --track theirs origin/theirs`],
  ["origin", CLONE],
])("a branch that %s has is checked out, whatever the base", async (_, project) => {
  const { workspaces } = await setUp(project);
  const { dir } = await workspaces.create("w", { ...WORKTREE, branch: "theirs", base: "main" });
  expect(sh(dir, "cat theirs; git status -sb")).toBe("t\n## theirs...origin/theirs\n");
});

test.each([
  ["is checked out", "git switch -q theirs", ["theirs"]],
  ["is fetched first", "git fetch -q origin late; git checkout -q late", ["late"]],
  ["is branched from", "git switch -qc mine origin/theirs", ["mine"]],
])("the patch leaves out the commits of a branch that %s", async (_, move, branches) => {
  const late = `git -C ../remote branch late $(git -C ../remote -c user.name=t -c user.email=t@example.com commit-tree -p theirs -m late theirs:)`;
  const { saved, patch, rebuilt } = await saveAndRebuild(
    `${CLONE}; ${late}; echo u >untracked`,
    `${move}; echo 1 >a; git commit -qam own; git push -q origin HEAD; git switch -qc on; git switch -q -; git branch -qD on`,
  );
  expect([changedIn(patch), saved.branches]).toEqual([["a"], branches]);
  sh(rebuilt.dir, "echo 2 >src/b");
  await rebuilt.savePatch(patch);
  expect(changedIn(patch)).toEqual(["a", "src/b"]);
});

test("git add -A commits no input or output, and other files beside them still come back", async () => {
  const script = `mkdir -p .agents/output .agents/artifacts .agents/prompts
    for each in output artifacts prompts; do echo x >.agents/$each/file; done; ${COMMIT}`;
  const { rebuilt } = await saveAndRebuild(REPO, script);
  expect(sh(rebuilt.dir, "git ls-files .agents").trim()).toBe(".agents/prompts/file");
  expect(fs.existsSync(join(rebuilt.dir, ".agents/output/file"))).toBe(true);
});
