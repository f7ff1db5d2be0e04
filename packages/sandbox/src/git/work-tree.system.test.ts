import { describe, expect, it } from "vitest";
import { gitProject } from "../../test/git-project.js";

/** `locked` changes a migration, `free` does not, and `main` has moved on from both. */
const withBranches = (more = "") =>
  gitProject({
    deny: ["Write(migrations/**)"],
    files: { "migrations/1.sql": "one\n", "src/b.txt": "b\n" },
    setup: `git checkout -qb locked; echo two >migrations/1.sql; echo locked >a.txt; git commit -qam locked
      git checkout -qb free main; echo free >a.txt; git commit -qam free
      git checkout -q main; echo main >src/b.txt; git commit -qam main
      git push -q origin locked free locked:far
      ${more}`,
  });
const EDIT = "echo edit >migrations/1.sql; echo edit >a.txt";

describe("a command that would change a locked file", () => {
  it.each([
    ["git checkout locked"],
    ["git checkout far"],
    ["git checkout -b x origin/locked"],
    ["git checkout -", "git checkout -q locked; git checkout -q main"],
    ["git checkout locked -- ."],
    ["git checkout .", EDIT],
    ["git checkout -f", EDIT],
    ["git switch locked"],
    ["git switch --orphan x"],
    ["git -c alias.co=checkout co locked"],
    ["cd src; git restore -s locked .."],
    ["echo . | git restore --pathspec-from-file=-", EDIT],
    ["git reset --hard locked"],
    ["git reset --keep locked"],
    ["git reset --hard", EDIT],
    ["git merge locked"],
    ["git pull --no-rebase origin locked"],
    ["git pull --rebase origin locked"],
    ["git rebase locked"],
    ["git rebase main", "git checkout -q locked"],
    ["git rebase --autostash free", EDIT],
    ["git cherry-pick main..locked"],
    ["git revert --no-edit HEAD", "git checkout -q locked"],
    ["git stash", EDIT],
    ["git stash pop", `${EDIT}; git stash -q`],
    ["git stash apply 0", "echo x >migrations/2.sql; echo x >a.txt; git stash -qu"],
    ["git rm -r a.txt migrations"],
    ["git mv migrations old"],
    ["git mv a.txt migrations"],
    ["git diff main...locked | git apply"],
    ["git apply <(git diff main...locked)"],
    ["git format-patch -1 --stdout locked | git am"],
  ])("is refused whole: %s", async (script, setup) => {
    const project = withBranches(setup);
    const before = project.state();
    const { status, blocks } = await project.run(script);
    expect(project.state()).toBe(before);
    expect(status).not.toBe(0);
    expect(blocks[0].decision).toMatchObject({
      rule: "Write(migrations/**)",
      reason: expect.stringContaining("none of it was done"),
      hint: expect.stringContaining("sandbox.writable"),
    });
  });
});

describe("a command that leaves locked files alone", () => {
  const CLASH = "echo clash >a.txt; git commit -qam clash";
  const AHEAD = "echo three >migrations/1.sql; git commit -qam three";
  it.each([
    ["git checkout free"],
    ["git checkout free", "echo edit >migrations/1.sql"],
    ["git checkout locked -- a.txt"],
    ["git checkout .", "echo x >a.txt; touch -d 2001-01-01 migrations/1.sql"],
    ["git reset --hard", "echo x >a.txt; touch -d 2001-01-01 migrations/1.sql"],
    ["git reset locked"],
    ["git restore --staged .", `${EDIT}; git add -A`],
    ["git merge --no-edit free", AHEAD],
    ["git pull --no-edit --no-rebase origin free", AHEAD],
    ["git pull --rebase origin free"],
    ["git rebase free"],
    ["git rebase HEAD~", AHEAD],
    [
      "git rebase free || true; echo both >a.txt; git add -A; GIT_EDITOR=true git rebase --continue",
      CLASH,
    ],
    ["git rebase free || git rebase --abort", CLASH],
    ["git merge free || git merge --abort", CLASH],
    ["git cherry-pick free || git checkout --theirs .; git commit -am both", CLASH],
    [
      "echo x >a.txt; git commit -a --fixup HEAD; GIT_EDITOR=true git rebase -i --autosquash HEAD~2",
    ],
    ["git cherry-pick free; git revert --no-edit HEAD", AHEAD],
    ["git stash push a.txt; git stash pop", EDIT],
    ["git commit -am edit", EDIT],
    ["git rm --cached migrations/1.sql; git mv a.txt src"],
    ["git diff main...locked | git apply --exclude='migrations/*'"],
    ["git format-patch -1 --stdout free | git am"],
  ])("ends as it does outside: %s", async (script, setup) => {
    const [inside, outside] = [withBranches(setup), withBranches(setup)];
    await inside.pass(script);
    outside.user(script);
    const result =
      "git log --topo-order --format=%T; git branch --show-current; git status -s; git diff HEAD";
    expect(inside.user(result)).toBe(outside.user(result));
  });

  it("is not checked in a scratch repository or a nested clone", async () => {
    const project = withBranches();
    await project.pass(`git clone -q . /tmp/scratch; git -C /tmp/scratch checkout locked
      git -C /tmp/scratch config core.pager less; git clone -q . nested; git -C nested checkout locked`);
    expect(project.read("nested/migrations/1.sql")).toBe("two\n");
  });
});

describe("untracked files that are locked or hidden", () => {
  const KEPT = { ".env": "SECRET\n", "sub dir/.env": "SECRET\n", "migrations/2.sql": "new\n" };
  const withUntracked = (ignored = "") =>
    gitProject({
      deny: ["Write(migrations/**)", "Read(**/.env)"],
      files: { "migrations/1.sql": "one\n", ".gitignore": ignored },
      setup: `mkdir 'sub dir'; echo SECRET | tee .env 'sub dir/.env'; echo new >migrations/2.sql
        echo edit >a.txt; echo new | tee new.txt 'sub dir/new.txt'`,
    });
  const expectKept = (project) => {
    for (const [path, text] of Object.entries(KEPT)) expect(project.read(path)).toBe(text);
  };

  it.each(["git stash -u", "git stash -a", "git stash save -u my work", "git stash push -um x ."])(
    "stay through %s",
    async (stash) => {
      const project = withUntracked();
      const before = project.state();
      await project.pass(stash);
      expect([project.read("a.txt"), project.read("new.txt")]).toEqual(["a\n", undefined]);
      expectKept(project);
      await project.pass("git stash pop");
      expect(project.state()).toBe(before);
    },
  );

  it("stay through a stash of staged renames and removals, from a folder below", async () => {
    const project = withUntracked();
    project.user("git mv a.txt b.txt; git rm -q .gitignore");
    const before = project.state();
    await project.pass("cd migrations; git stash -u");
    expect(project.user("git status -s")).toBe('?? .env\n?? migrations/2.sql\n?? "sub dir/"\n');
    await project.pass("git stash pop --index");
    expect(project.state()).toBe(before);
  });

  it.each([
    ["git clean -fd", ""],
    ["git clean -fdx", ".env\n"],
    ["git clean -fdX", ".env\nnew.txt\n"],
  ])("stay through %s", async (clean, ignored) => {
    const project = withUntracked(ignored);
    await project.pass(clean);
    expect([project.read("new.txt"), project.read("sub dir/new.txt")]).toEqual([
      undefined,
      undefined,
    ]);
    expectKept(project);
  });

  it.each([
    ["git add -A", ""],
    ["git add .", ".env\n"],
    ["git add -f -- .", ".env\n"],
  ])("are left out by %s", async (add, ignored) => {
    const project = withUntracked(ignored);
    await project.pass(`${add}; git commit -m x`);
    expect(project.user("git show --format= --name-only")).toBe(
      "a.txt\nnew.txt\nsub dir/new.txt\n",
    );
  });

  it.each(["git add .env", "git update-index --add .env"])(
    "keep a stand-in out of %s",
    async (add) => {
      const project = withUntracked();
      expect((await project.run(add)).status).not.toBe(0);
      expect(project.user("git ls-files .env")).toBe("");
    },
  );

  it("stop git clean -X whole, inside an ignored folder", async () => {
    const project = withUntracked("sub dir/\nnew.txt\n");
    const { blocks } = await project.run("git clean -qfdX");
    expect(blocks[0].decision.reason).toContain("would remove sub dir/.env");
    expect(project.read("new.txt")).toBe("new\n");
  });

  it("are added by a persona that only commits", async () => {
    const project = gitProject({
      allowed_tools: ["Read", "Bash(git add *)", "Bash(git commit *)", "Bash(npm test)"],
      setup: "echo new >new.txt",
    });
    await project.pass("git add -A; git commit -m x");
    expect(project.user("git show --format= --name-only")).toBe("new.txt\n");
  });
});

it("works for a persona that may write only one folder", async () => {
  const project = gitProject({
    allowed_tools: ["Read", "Bash", "Write(docs/**)"],
    files: { "docs/a.md": "a\n", ".gitignore": "dist\n" },
    setup: `git checkout -qb source; echo b >a.txt; echo b >docs/a.md; git commit -qam source
      git checkout -q main; echo mine >mine.txt; mkdir dist; echo x >dist/x.js`,
  });
  await project.pass(`git checkout -b words; echo c >docs/a.md; echo new >docs/new.md
    git stash -u; git stash pop; git add docs; git commit -m words; git checkout main; git merge words`);
  await project.pass("git clean -fdx");
  expect((await project.run("git checkout source")).status).toBe(1);
  expect(project.user("git status -s --ignored; cat docs/*")).toBe("?? mine.txt\nc\nnew\n");
});

it("git gc has no error beside a hidden file", async () => {
  const { run } = gitProject({ deny: ["Read(.env)"], setup: "echo key >.env" });
  expect(await run("git gc -q")).toMatchObject({ status: 0, output: "" });
});
