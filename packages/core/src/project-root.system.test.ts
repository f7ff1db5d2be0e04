import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeProject, permit } from "../test/project.js";
import { findProjectRoot, findRepository } from "./project-root.js";

const COMMIT = "git -c user.name=T -c user.email=t@example.invalid commit -q --allow-empty -m x";

test.each([
  ["a repository", "git init -q", true],
  ["a detached HEAD", `git init -q; ${COMMIT}; git checkout -q --detach`, true],
  ["a HEAD that is a link", "git init -q; ln -sf refs/heads/main .git/HEAD", true],
  ["a link to a repository", "git init -q ../other; ln -s ../other/.git .git", true],
  ["a separate git folder", "git init -q --separate-git-dir ../store", true],
  ["a relative gitdir", "git init -q ../other; printf 'gitdir: ../other/.git\\r\\n' >.git", true],
  [
    "a linked worktree",
    `git init -q ../main; cd ../main; ${COMMIT}; git worktree add -q ../top`,
    true,
  ],
  ["an empty folder", "mkdir .git", false],
  ["an empty file", ": >.git", false],
  ["a gitdir that is gone", "echo 'gitdir: ../gone' >.git", false],
  ["a loop of links", "ln -s .git .git", false],
  ["a HEAD alone", "mkdir .git; echo 'ref: refs/heads/main' >.git/HEAD", false],
  ["a damaged HEAD", "git init -q; echo text >.git/HEAD", false, true],
  ["no objects", "git init -q; mv .git/objects ../objects", false, true],
  [
    "a worktree's damaged HEAD",
    `git init -q ../main; cd ../main; ${COMMIT}; git worktree add -q ../top; echo x >.git/worktrees/top/HEAD`,
    false,
    true,
  ],
  ["an empty config alone", "mkdir .git; : >.git/config", false],
])("agrees with git on %s, and damage moves no root", (_, script, isSound, isRoot = isSound) => {
  const home = makeProject();
  const [top, cwd] = [join(home, "top"), join(home, "top/app")];
  const env = { PATH: process.env.PATH, HOME: home };
  execFileSync("sh", ["-ec", `mkdir top; cd top; ${script}; mkdir ../top/app`], { cwd: home, env });
  const asked = spawnSync("git", ["rev-parse", "--show-toplevel"], { cwd, env, encoding: "utf8" });
  expect(asked.stdout.trim() === top).toBe(isSound);
  expect(findRepository(cwd)).toBe(isSound ? top : undefined);
  expect(findProjectRoot(cwd)).toBe(isRoot ? top : cwd);
});

test("a stray .git above a project does not move its denies", () => {
  const cwd = join(makeProject({ files: [".git/stray", "app/migrations/1.sql"] }), "app");
  const policy = permit(["Write"], ["Write(migrations/**)"], { root: findProjectRoot(cwd) });
  expect(policy.verdict("Write(migrations/1.sql)", cwd)).toBe("deny");
});

test("a stray .git does not make git's files look ignored", () => {
  const home = makeProject({ files: [".git/stray", "app/secret.txt"] });
  writeFileSync(join(home, ".gitignore"), "secret.txt\n");
  const root = join(home, "app");
  const policy = permit(["Bash"], ["Read(secret.txt)"], { root });
  expect(policy.verdict("Bash(git grep --untracked x)")).toBe("deny");
  execFileSync("git", ["init", "-q"], { cwd: home, env: { PATH: process.env.PATH } });
  expect(
    permit(["Bash"], ["Read(secret.txt)"], { root }).verdict("Bash(git grep --untracked x)"),
  ).toBe("allow");
});
