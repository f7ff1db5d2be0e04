import { describe, expect, it } from "vitest";
import { gitProject } from "../../test/git-project.js";

const deny = ["Write(migrations/**)"];
const setup = "git push -q origin main main:far; git branch -q --track old origin/main";

describe("git's read-only settings", () => {
  it.each([
    "git checkout -b new; git push -u origin new",
    "git checkout -b x origin/far",
    "git switch far",
    "git branch -u origin/far; git branch -m renamed",
    "git branch -d old",
    "git branch --unset-upstream old",
    "git worktree add /tmp/side --track -b side origin/far",
    "git pull --set-upstream origin main",
    "git remote add fork ../fork",
    "git config user.name 'A \"B\"'; git config pull.rebase true",
    "git config core.bare false",
    "git config -f .gitmodules submodule.s.path s; git config -f .gitmodules submodule.s.url https://example.com/s; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),s; git submodule init",
  ])("end as they do outside after %s", async (script) => {
    const [inside, outside] = [gitProject({ deny, setup }), gitProject({ deny, setup })];
    await inside.pass(script);
    outside.user(script.replace("/tmp/side", "../side"));
    const result = ({ user, root }) =>
      user(
        `git config --local -l | sort; git for-each-ref --format='%(refname) %(HEAD)'; ls .git`,
      ).replaceAll(root, "");
    expect(result(inside)).toBe(result(outside));
  });

  it.each([
    ["core.hooksPath", "hooks"],
    ["core.fsmonitor", "true"],
    ["alias.x", "status"],
    ["include.path", "../more"],
    ["branch.main.remote", "../elsewhere"],
    ["remote.origin.url", "../elsewhere"],
  ])("do not take %s", async (key, value) => {
    const project = gitProject({ deny });
    const before = project.read(".git/config");
    const { status, blocks } = await project.run(`git config ${key} ${value}`);
    expect(project.read(".git/config")).toBe(before);
    expect(status).toBe(1);
    expect(blocks[0].decision.reason).toContain(key.toLowerCase());
  });

  it("stay read-only for the rest of a command that has saved one", async () => {
    const project = gitProject({ deny });
    const { status } = await project.run("git config user.name Other; echo '# mark' >>.git/config");
    expect(project.read(".git/config")).toContain("Other");
    expect(project.read(".git/config")).not.toContain("# mark");
    expect(status).toBe(1);
  });

  it("take a new submodule's address", async () => {
    const project = gitProject({ deny, setup });
    await project.run("git -c protocol.file.allow=always submodule add -b main $PWD/.git/remote s");
    expect(project.user("git config submodule.s.url")).toBe(`${project.root}/.git/remote\n`);
  });

  it("do not let the current branch be deleted", async () => {
    const project = gitProject({ deny });
    expect((await project.run("git branch -D main")).status).not.toBe(0);
    expect(project.user("git branch")).toBe("* main\n");
  });

  it("keep what the user sets and commits during the run", async () => {
    const project = gitProject({ deny, setup });
    await project.pass("git status");
    project.user("git config alias.mine status; git commit -q --allow-empty -m mine");
    await project.pass("git mine; git push -u origin main");
    expect(project.user("git config alias.mine; git log -1 --format=%s @{u}")).toBe(
      "status\nmine\n",
    );
  });

  it("are the real ones again for a hook's own repository", async () => {
    const project = gitProject({
      deny,
      setup: `printf '#!/bin/sh\\ngit init -q /tmp/own && git -C /tmp/own config own.key 1' >.git/hooks/pre-push
        chmod +x .git/hooks/pre-push`,
    });
    expect(await project.pass("git push -qu origin main >&2; git -C /tmp/own config own.key")).toBe(
      "1\n",
    );
  });
});

describe.each([".husky/_", ".git/hooks"])("hooks that a tool installs in %s", (folder) => {
  /** The steps of husky's `prepare`. */
  const install = (line) => `git config core.hooksPath ${folder}
    rm -f ${folder}/pre-commit; mkdir -p ${folder}
    printf '#!/bin/sh\\n${line}\\n' >${folder}/pre-commit; chmod +x ${folder}/pre-commit`;
  const installed = () => gitProject({ deny, setup: install("touch ran") });

  it("can be written again as they are, and run", async () => {
    const project = installed();
    await project.pass(install("touch ran"));
    await project.pass("git commit --allow-empty -m x");
    expect(project.read("ran")).toBe("");
  });

  it("are not changed, and the change is reported", async () => {
    const project = installed();
    const { status, blocks } = await project.run(install("touch changed"));
    expect(status).toBe(0);
    expect(blocks[0].decision.reason).toContain(`${folder}/pre-commit`);
    await project.pass("git commit --allow-empty -m x");
    expect([project.read("ran"), project.read("changed")]).toEqual(["", undefined]);
    expect(project.read(`${folder}/pre-commit`)).toContain("touch ran");
  });

  it("follow the user's change during the run", async () => {
    const project = installed();
    await project.pass("true");
    project.user(install("touch mine"));
    await project.pass("git commit --allow-empty -m x");
    expect(project.read("mine")).toBe("");
  });
});
