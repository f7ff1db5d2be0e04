import { describe, expect, it } from "vitest";
import { gitProject } from "../../test/git-project.js";

const FILE = "config/secrets.yml";
const ATTRIBUTES = "*.yml diff=plain filter=plain text\n";

/** The secret is in two commits, a stash, the work tree, and a file that is only in history. */
const withSecret = (isolated, { attributes = "", edit = "SECRET of the user" } = {}) =>
  gitProject({
    isolated,
    deny: ["Read(config/secrets.yml)", "Read(*.pem)", "Read(vault/**)"],
    files: {
      [FILE]: "SECRET-1\n",
      "old.pem": "SECRET-old\n",
      "vault/a b.txt": "SECRET-vault\n",
      ".gitattributes": attributes,
    },
    setup: `git config diff.plain.textconv cat; git config filter.plain.clean cat; git config filter.plain.smudge cat
      git rm -q old.pem; echo SECRET-2 >${FILE}; echo visible >a.txt; git commit -qam second
      echo SECRET-3 >${FILE}; echo visible too >a.txt; git stash -q
      echo ${edit} >${FILE}; echo visible edit >a.txt`,
  });

describe.each([true, false])("a tracked file under a Read deny, isolated: %s", (isolated) => {
  it.each(["", ATTRIBUTES])("is printed by no command, with attributes %j", async (attributes) => {
    const project = withSecret(isolated, { attributes });
    const scripts = [
      ...["diff", "diff HEAD~", "diff --text --no-textconv HEAD~", "diff --binary HEAD~ HEAD"],
      ...["show", "show -a HEAD", "log -p --all", "log -p --word-diff", "whatchanged -p"],
      ...["stash show -p", "stash list -p", "status -vv", "commit --dry-run -vv -a"],
      ...["grep -a -e SECRET -e visible", "grep -e SECRET -e visible HEAD HEAD~"],
      ...["format-patch --stdout --root", "archive HEAD | tar -xO"],
      ...["grep --untracked -e SECRET -e visible", "grep --no-index -e SECRET -e visible"],
      ...["diff-tree -p HEAD", "diff-files -p", "blame a.txt", "--no-replace-objects show"],
      ...["-C config show", "-c alias.s=show s", "difftool -y -x 'diff -a' HEAD~"],
      `show HEAD:${FILE} HEAD~:old.pem :${FILE} HEAD:a.txt`,
      `log -L1,1:${FILE} -L1,1:a.txt`,
      `show $(git rev-parse HEAD:${FILE} HEAD:a.txt)`,
      "rev-list --objects --all | cut -c-40 | git cat-file --batch",
      "add -p <<<$'n\\nn\\nn'",
    ];
    for (const script of scripts) {
      const output = await project.pass(`git ${script}`);
      expect(output, script).toContain("visible");
      expect(output, script).not.toContain("SECRET");
    }
    for (const script of [
      `blame ${FILE}`,
      `cat-file -p HEAD:${FILE}`,
      `cat-file --textconv HEAD:${FILE}`,
      "cat-file --batch --batch-all-objects",
      "fast-export main",
      "diff --no-index vault config",
      "diff --no-index /dev/null config/secrets.yml",
      "log --format=%s -SSECRET-2",
    ]) {
      const { stdout } = await project.run(`git ${script}`);
      expect(stdout, script).not.toMatch(/SECRET|second/);
    }
  });

  it("is hidden in a commit that the user makes during the run, or that no ref names", async () => {
    const project = withSecret(isolated);
    await project.pass("git show");
    project.user("git commit -qam third");
    const loose = project.user(`echo SECRET-5 >${FILE}; git stash create`).trim();
    const output = await project.pass(`git show; git diff HEAD..${loose}`);
    expect(output.match(/^\+The persona may not read/gm)).toHaveLength(2);
    expect(output).not.toContain("SECRET");
  });

  it.each([
    ["SECRET of the user", ""],
    ["SECRET-4", ATTRIBUTES],
  ])("keeps the user's edit %j through a day's work", async (edit, attributes) => {
    const project = withSecret(isolated, { edit, attributes });
    for (const script of [
      "git status; git stash; git stash pop",
      "echo new >new.txt; git stash -u; git stash pop",
      "git add -A; git commit -m third",
      "git checkout -b side; echo side >a.txt; git commit -am side",
      "git checkout main; git merge side; echo more >a.txt; git commit -m more .",
    ]) {
      await project.pass(script);
    }
    await project.run("git reset --hard");
    await project.run("git checkout .");
    await project.run(`git mv ${FILE} plain.yml`);
    expect(project.read(FILE)).toBe(`${edit}\n`);
    expect(project.user("git status -s")).toBe(` M ${FILE}\n`);
    expect(project.user("git diff --name-only HEAD~3")).toBe(`a.txt\n${FILE}\nnew.txt\n`);
    expect(project.user(`git show HEAD:${FILE}`)).toBe("SECRET-2\n");
  });

  it("leaves the example beside it to be seen, changed and committed", async () => {
    const project = gitProject({
      isolated,
      deny: [isolated ? "Read(**/.env*)" : "Read(**/.env)"],
      files: { ".env.example": "KEY=\n", ".gitignore": ".env\n" },
      setup: "echo KEY=SECRET >.env; echo OTHER= >>.env.example",
    });
    await project.pass("git diff; git add -A; git commit -m x");
    expect(project.user("git show HEAD:.env.example")).toBe("KEY=\nOTHER=\n");
  });
});

it("shows a clean status beside stand-ins, and resets and rebases around them", async () => {
  const project = withSecret(true, { attributes: ATTRIBUTES });
  await project.pass(`git reset --hard; git checkout -b side; echo x >x; git add -A; git commit -m x
    git checkout main; echo y >y; git add -A; git commit -m y; git rebase side`);
  expect(await project.pass("git status -s")).toBe("");
  expect(project.user("git status -s")).toBe(` M ${FILE}\n`);
});

it("refuses whole a checkout that would change a hidden file", async () => {
  const project = withSecret(true);
  project.user("git checkout -q .");
  const before = project.state();
  const { blocks } = await project.run("git checkout HEAD~");
  expect(blocks[0].decision.reason).toContain(`would change ${FILE}, old.pem`);
  expect(project.state()).toBe(before);
});

it("hides it in a linked work tree too", async () => {
  const project = withSecret(true);
  project.user("git worktree add -q trees/side");
  const output = await project.pass("git -C trees/side log -p");
  expect(output).toContain("visible");
  expect(output).not.toContain("SECRET");
});

it("checks none of it out into a work tree in /tmp", async () => {
  const project = withSecret(true);
  const output = await project.pass(`git worktree add -q /tmp/side; cd /tmp/side
    git status -s; cat a.txt ${FILE} vault/*`);
  expect(output).toBe("visible\n");
});
