import { spawnSync } from "node:child_process";
import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command, output, scriptedRun } from "../../../../packages/pipeline/test/scripted-run.js";
import { main, project } from "../../test/cli.js";

const RUN = '"$NODE" "$MAIN" pipeline run flow --trust-project';
const COMMIT = "git add -A; git -c user.name=t -c user.email=t@example.com commit -qm work";

/** Runs a shell script in a project of one step. The state folder is a real disk of 1 MB. */
function onSmallDisk(step, script) {
  const { base, root, git } = scriptedRun([step]);
  const [state, temp] = ["state", "temp"].map((name) => join(base, name));
  for (const folder of [state, temp]) mkdirSync(folder);
  const disk = ["--dev-bind", "/", "/", "--size", "1048576", "--tmpfs", state];
  const env = {
    PATH: process.env.PATH,
    HOME: join(base, "home"),
    NODE: process.execPath,
    MAIN: main,
  };
  const ended = spawnSync("bwrap", [...disk, "sh", "-c", script], {
    cwd: root,
    env: { ...env, XDG_STATE_HOME: state, TMPDIR: temp },
    encoding: "utf8",
  });
  return { ...ended, git };
}

test("the summary's line fetches a step's commits, made on the branch that the user is on", () => {
  const step = command("a", `echo two >app.txt; ${COMMIT}`);
  const { git, stderr } = onSmallDisk(step, `eval "$(${RUN} | grep '^  git fetch')"`);
  const branch = git("branch", "--list", "run-*-a/main").trim();
  expect(git("show", `${branch}:app.txt`), stderr).toBe("two\n");
});

test.each([
  ["a patch", "big", ""],
  ["a bundle", "big", `${COMMIT}; git switch -q --detach HEAD^; git show main:big >.git/big`],
  ["an artifact", ".agents/output/big", ""],
])("a disk that fills while %s is saved loses no work", (kind, file, then) => {
  const script = `mkdir -p .agents/output; head -c 2000000 /dev/urandom >${file}; ${then}`;
  const { stdout, stderr } = onSmallDisk(
    command("a", script, kind === "an artifact" ? output(file) : {}),
    `${RUN} >&2; ${RUN} --resume >&2; find "$XDG_STATE_HOME" -type f -size +200k`,
  );
  expect(stdout).toBe("");
  const [first, second] = stderr.match(/(?<=The work of a is still in ).*(?=\.)/g) ?? [];
  expect(first, stderr).not.toBe(second);
  expect(statSync(join(first, then ? ".git/big" : file)).size).toBe(2_000_000);
});

test("export says that --out takes a folder", () => {
  const { run } = project({ "plain.md": "---\nname: plain\ndescription: Plain\n---\nHelp.\n" });
  const { stderr } = run(["export", "plain.md", "--to", "claude", "--out", "writer.md"]);
  expect(stderr).toContain("Give --out a folder");
});
