import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeProject } from "../../test/project.js";
import { runGit, runGitSync } from "./git.js";
import { findProgram } from "./programs.js";

/** A repository in app/ whose own `git` only leaves a marker, with links to it from outside. */
function clone() {
  const programs = ["app/node_modules/.bin/git", "app/bin/git"];
  const top = makeProject({
    files: [...programs, "app/web/a.txt", "home/.keep"],
    links: { linked: "app/bin", "outside/git": "../app/bin/git" },
  });
  const marker = join(top, "ran");
  for (const program of programs) {
    writeFileSync(join(top, program), `#!/bin/sh\n: >'${marker}'\n`);
    chmodSync(join(top, program), 0o755);
  }
  const root = join(top, "app");
  // pnpm puts a relative node_modules/.bin on PATH.
  const PATH = process.env.PATH.split(":").filter(isAbsolute).join(":");
  const env = { PATH, HOME: join(top, "home") };
  const git = (...args) => execFileSync("git", args, { cwd: root, env, stdio: "pipe" });
  git("init", "-q");
  git("add", "web");
  return { top, root, env, git, program: join(root, "bin/git"), ran: () => existsSync(marker) };
}

describe.each([
  ["runGit", runGit],
  ["runGitSync", runGitSync],
])("%s", (_, run) => {
  test.each([
    ["TOP/app/node_modules/.bin", "."],
    ["TOP/app/bin", "web"],
    ["bin", "."],
    ["TOP/linked", "."],
    ["TOP/outside", "."],
  ])("passes over the git in %s, with the root at %s", async (folder, below) => {
    const { top, root, env, ran } = clone();
    env.PATH = `${folder.replace("TOP", top)}:${env.PATH}`;
    const { stdout } = await run(["ls-files"], { root: join(root, below), env });
    expect([String(stdout), ran()]).toEqual([expect.stringContaining("a.txt"), false]);
  });

  test("fails when only the project has a git", async () => {
    const { root, env, ran } = clone();
    const result = await run(["ls-files"], { root, env: { ...env, PATH: join(root, "bin") } });
    expect([result.ok, ran()]).toEqual([false, false]);
    expect(result.stderr).toContain("Is git installed?");
  });

  test.each([
    ["fsmonitor", ["ls-files", "--others"], (program) => ({ "core.fsmonitor": program })],
    [
      "transport",
      ["remote", "show", "origin"],
      (program) => ({ "remote.origin.url": ".", "remote.origin.uploadpack": program }),
    ],
  ])("does not run the repository's %s, which plain git does", async (_, args, config) => {
    const { root, env, git, program, ran } = clone();
    for (const setting of Object.entries(config(program))) git("config", ...setting);
    await run(args, { root, env });
    expect(ran()).toBe(false);
    try {
      git(...args);
    } catch {
      // The program is no real helper, so git may fail after running it.
    }
    expect(ran()).toBe(true);
  });

  test.each([["status"], ["diff"], ["ls-files", "-zm"], ["cat-file", "--filters", ":web/a.txt"]])(
    "refuses %s in the project's repository, where it could run a filter",
    (...args) => expect(() => run(args, { root: "/project", env: {} })).toThrow("could run"),
  );

  test("passes input on, and ignores an inherited repository", async () => {
    const { top, root, env } = clone();
    writeFileSync(join(root, ".gitignore"), "dist\n");
    const options = { root, env: { ...env, GIT_DIR: top }, input: "dist\nsrc\n" };
    expect(String((await run(["check-ignore", "--stdin"], options)).stdout)).toBe("dist\n");
  });
});

test("when the root is the home folder, only its packages' programs are passed over", () => {
  const { root, program } = clone();
  const env = { HOME: root, PATH: `${root}/node_modules/.bin:${root}/bin` };
  expect(findProgram("git", { root, env })).toBe(program);
});
