import { execFileSync, spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeProject, permit } from "../../../../test/project.js";
import { linesOf } from "../../../../test/shell-cases.js";

const home = makeProject();
const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
const run = (line, cwd) => execFileSync("bash", ["-ec", line], { cwd, env, encoding: "utf8" });

// `moved` has left the remote's history, `unmerged` is in no other branch, and only the remote has `old`.
const template = makeProject();
run(
  `git config --global user.name a; git config --global user.email a@example.com
  git init -q --bare -b main remote; git init -q -b main work; cd work
  git remote add origin ../remote; git config alias.up 'push origin'; git config alias.sh '!git push'
  git commit -q --allow-empty -m 1; git branch base; git commit -q --allow-empty -m 2
  git push -q origin main main:moved main:old; git branch moved base
  git branch unmerged $(git commit-tree -m 3 HEAD^{tree}); git commit -q --allow-empty -m 4`,
  template,
);

const stateOf = (folder) => ({
  remote: run("git for-each-ref", join(folder, "remote")),
  branches: run("git for-each-ref refs/heads", join(folder, "work")),
  addresses: run("git remote -v", join(folder, "work")),
});
const before = stateOf(template);
const lineOf = (refs, name) => refs.split("\n").find((line) => line.endsWith(`/${name}`));

/** Each rule, with what git must really have done for it to apply. */
const DID = {
  "Bash(git push*)": ({ remote }) => remote !== before.remote,
  "Bash(git push --force *)": ({ remote }) =>
    ![undefined, lineOf(before.remote, "moved")].includes(lineOf(remote, "moved")),
  "Bash(git push --delete *)": ({ remote }) => !lineOf(remote, "old"),
  "Bash(git branch --delete --force *)": ({ branches }) => !lineOf(branches, "unmerged"),
  "Bash(git branch -f *)": ({ branches }) =>
    ![undefined, lineOf(before.branches, "unmerged")].includes(lineOf(branches, "unmerged")),
  "protected files": ({ addresses }) => addresses !== before.addresses,
};

test.each(
  linesOf(`
    git push origin +moved
    git push origin +base:moved
    git push --force-with-lease origin moved
    git push --mirror origin
    git -c remote.origin.mirror=true push origin
    git -c remote.origin.push=+moved:moved push origin
    git push origin :old
    git push --prune origin 'refs/heads/*:refs/heads/*' || true
    git send-pack ../remote +moved:moved
    git -c alias.p=push p origin main
    git config alias.p 'push -f'; git p origin moved
    git up +moved
    git sh origin :old
    git branch -D unmerged
    git checkout -B unmerged
    git switch -C unmerged
    git branch -M base unmerged
    git remote set-url origin ../other
    git remote set-url --push origin ../other
    git remote add other https://example.com/other
    git remote rename origin other
    git remote rm origin
    git config remote.origin.url ../other`),
)("whatever git does for %s, the deny on that refuses it", (line) => {
  const folder = makeProject();
  cpSync(template, folder, { recursive: true });
  const root = join(folder, "work");
  const refusing = Object.keys(DID).filter((rule) => {
    const isDeny = rule.startsWith("Bash");
    const allow = isDeny ? ["Bash", "Write(.git/config)"] : ["Bash"];
    const policy = permit(allow, [isDeny ? rule : "Bash(sudo *)"], { root });
    return policy.check({ tool: "Bash", input: { command: line } }).rule === rule;
  });
  const { status, stderr } = spawnSync("bash", ["-ec", line], { cwd: root, env });
  expect(status, String(stderr)).toBe(0);
  const after = stateOf(folder);
  const done = Object.keys(DID).filter((rule) => DID[rule](after));
  expect(done).not.toEqual([]);
  expect(refusing).toEqual(expect.arrayContaining(done));
});
