import { expect, test } from "vitest";
import { gitProject } from "../../test/git-project.js";

const deny = ["* */HEAD", "--force*", "--delete *", "--tags *"].map(
  (end) => `Bash(git push ${end})`,
);
/** The default branch is trunk, although the clone's own note says otherwise. */
const setup = `git branch -m trunk; git push -qu origin trunk trunk:old
  git -C .git/remote symbolic-ref HEAD refs/heads/trunk; git remote set-head origin old
  git commit -q --allow-empty -m second; git push -q origin trunk:ahead; git branch -u origin/trunk
  git commit -q --amend --allow-empty -m third; git tag v1`;
const REFS = "git -C .git/remote show-ref";

test("a push is judged by what it would change on the remote", async () => {
  const project = gitProject({ deny, setup });
  const before = project.user(REFS);
  for (const [line, rule] of [
    ["git push", 0],
    ["git push -qu origin HEAD", 0],
    ["git push origin @:heads/trunk", 0],
    ["git push origin HEAD:new HEAD:refs/heads/trunk", 0],
    ["git push origin 'refs/heads/*:refs/heads/*'", 0],
    ["git push origin :", 0],
    ["git push --no-dry-run --no-porcelain -- origin trunk", 0],
    ["git push .git/remote trunk", 0],
    ["git checkout -qb fix origin/trunk; git -c push.default=upstream push", 0],
    ["GIT_CONFIG_PARAMETERS=\"'remote.origin.push=+trunk:refs/heads/ahead'\" git push", 1],
    ["git push origin v1", 3],
  ]) {
    const { status, blocks } = await project.run(line);
    expect([line, status, blocks[0]?.decision.rule]).toEqual([line, 1, deny[rule]]);
  }
  expect((await project.run("git push origin trunk -o")).status).not.toBe(0);
  expect((await project.run("git push origin trunk:ahead")).output).toContain("non-fast-forward");
  expect(project.user(REFS)).toBe(before);

  await project.pass("git push -qu origin fix; git push origin trunk:fix trunk:old");
  expect(project.user("git -C .git/remote log -1 --format=%s fix")).toBe("third\n");
});

test("the first branch of an empty remote could become its default", async () => {
  const project = gitProject({ deny });
  expect((await project.run("git push origin HEAD:fix")).output).toContain("origin names none");
  expect(project.user("git -C .git/remote for-each-ref")).toBe("");
});

test("a branch that the remote has takes commits only if it is the persona's own", async () => {
  const others = "Bash(git push * refs/remotes/*)";
  const project = gitProject({
    deny: [others],
    setup: "git push -q origin main main:release main:given; git commit -q --allow-empty -m second",
  });
  const next = "git commit -q --allow-empty -m next";
  const ruleOf = async (line) => (await project.run(line)).blocks[0]?.decision.rule;
  const before = project.user(REFS);
  expect(await ruleOf("git push origin HEAD:new HEAD:release")).toBe(others);
  expect(project.user(REFS)).toBe(before);

  await project.pass(`git push origin HEAD:new; ${next}; git push origin HEAD:new
    git checkout -qb given; git push origin HEAD`);
  expect(project.user("git -C .git/remote log -1 --format=%s new given")).toBe("next\n");

  project.user("git push -q origin :new; git push -q origin origin/release:refs/heads/new");
  expect(await ruleOf("git push origin HEAD:new")).toBe(others);
});
