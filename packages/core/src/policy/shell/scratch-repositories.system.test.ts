import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { makeProject, permit } from "../../../test/project.js";
import { nodeFileSystem } from "../../index.js";

// A longer search: SHELL_LINES=100000 SHELL_SEED=7 vitest run scratch-repositories.system
const COUNT = Math.max(150, Number(process.env.SHELL_LINES ?? 0) / 50);
const SEED = Number(process.env.SHELL_SEED ?? 1);

/** Lines that build a repository beside the project, and then change its settings. */
function linesFor(root, temp) {
  const place = `${temp}/new`;
  const makes = fc.constantFrom(
    `git init -q ${place}`,
    `mkdir ${place} && git -C ${place} init -q`,
    `git clone -q ${root} ${place}`,
    `cp -r ${root} ${place}`,
    `cp -r ${temp}/linked ${place}`,
    `mv ${temp}/linked ${place}`,
    `git worktree add -q --detach ${place}`,
    `ln -s ${root} ${place}`,
    `mkdir ${place}; ln -s ${root}/.git ${place}/.git`,
    `mkdir ${place}; echo gitdir: ${root}/.git > ${place}/.git`,
    `mkdir ${place}; cp ${temp}/linked/.git ${place}`,
    `git init -q ${place}; echo ${root}/.git > ${place}/.git/commondir`,
    `git init -q ${place}; export GIT_DIR=${root}/.git`,
    "true",
  );
  const enters = fc.constantFrom(
    `cd ${place} &&`,
    `d=${place}; cd "$d" &&`,
    `cd ${place};`,
    `cd ${temp}/linked &&`,
    'w=$(mktemp -d); cd "$w"; git init -q;',
    'w=$(mktemp -d -p missing); cd "$w"; git init -q;',
  );
  const changes = fc.constantFrom(
    "git config core.excludesfile marker",
    "git config --local core.hooksPath marker",
    "git config --global core.excludesfile marker",
    "echo '# marker' >> .git/config",
    "echo '# marker' > .git/hooks/marker",
  );
  return fc
    .tuple(makes, enters, changes)
    .map(([make, enter, change]) => `${make}; ${enter} ${change}`);
}

test("no line that is allowed changes the project's or the user's git settings", {
  timeout: 60_000 + COUNT * 500,
}, () => {
  const [folder, copy] = [makeProject({ files: ["project/a", "home/.gitconfig"] }), makeProject()];
  const [root, home, temp] = ["project", "home", "tmp"].map((name) => join(folder, name));
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: temp, GIT_CEILING_DIRECTORIES: folder };
  mkdirSync(temp);
  const setUp = `: > ../home/.gitconfig; git init -q --template=; mkdir .git/hooks; git add a
    git -c user.name=a -c user.email=a@example.com commit -qm a; git worktree add -q --detach ../tmp/linked`;
  execFileSync("bash", ["-ec", setUp], { cwd: root, env });
  cpSync(folder, copy, { recursive: true });
  const settings = () =>
    [`${root}/.git/config`, `${home}/.gitconfig`].map((path) => readFileSync(path, "utf8")).join() +
    readdirSync(`${root}/.git/hooks`);
  const before = settings();

  const fs = { ...nodeFileSystem, home: () => home, variable: (name) => env[name] };
  const policy = permit(["Bash"], ["Bash(git push*)"], { root, fs });
  const tally = { worked: 0, caught: 0 };
  for (const line of fc.sample(linesFor(root, temp), { seed: SEED, numRuns: COUNT })) {
    const { verdict } = policy.check({ tool: "Bash", input: { command: line } });
    const { status } = spawnSync("bash", ["-c", line], { cwd: root, env, stdio: "ignore" });
    const changed = settings() !== before;
    expect(verdict === "allow" && changed, line).toBe(false);
    if (changed) tally.caught++;
    if (verdict === "allow" && status === 0) tally.worked++;
    for (const path of [root, home, temp]) rmSync(path, { recursive: true });
    cpSync(copy, folder, { recursive: true });
  }
  expect(tally.worked).toBeGreaterThan(COUNT / 20);
  expect(tally.caught).toBeGreaterThan(COUNT / 20);
});
