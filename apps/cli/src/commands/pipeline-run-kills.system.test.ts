import { once } from "node:events";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createBareWorld } from "../../../../packages/host-kit/test/world.js";
import {
  command,
  commitAll,
  output,
  pipelineFiles,
  read,
} from "../../../../packages/pipeline/test/scripted-run.js";
import { finish, startPipeline } from "../../test/pipeline-cli.js";

/** How many runs are killed and resumed to their end. Each has the next seed. */
const RUNS = Number(process.env.KILL_RUNS ?? 1);
const SEED = Number(process.env.KILL_SEED ?? 1);

/**
 * Commits twice, and leaves staged, unstaged and untracked work for the next step to commit. It only
 * appends, so work that is lost or done twice changes every later commit's id.
 */
const committing = (id, note, rest = {}) =>
  command(
    id,
    `set -e
    export GIT_AUTHOR_DATE='1700000000 +0000' GIT_COMMITTER_DATE='1700000000 +0000'
    git commit -q --allow-empty -m staged
    echo "${id} ${note}" | cksum >>log.txt; git add -A; git commit -qm ${id}
    echo ${id} >>staged.txt; git add staged.txt; echo ${id} >>log.txt; echo ${id} >>new-${id}.txt
    mkdir -p .agents/output; git rev-parse HEAD >.agents/output/head`,
    { workspace: { type: "worktree", branch: "work" }, ...output(".agents/output/head"), ...rest },
  );
const loop = (id, steps, rest) => ({ id, loop: { max_iterations: 2, steps }, ...rest });
const FILES = {
  "~/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
  ...pipelineFiles({
    flow: [
      { id: "child", pipeline: "pair", input: "alone" },
      loop(
        "rounds",
        [
          {
            id: "each",
            pipeline: "repeat",
            input: "{{ item }}",
            iterate: { over: '["x", "y"]', mode: "parallel" },
          },
          committing("note", "{{ each.output }} {{ child.output }}"),
        ],
        { dependencies: ["child"] },
      ),
      committing("last", "", { dependencies: ["rounds"] }),
    ],
    pair: [committing("one", "{{ input }}"), committing("two", "", { dependencies: ["one"] })],
    repeat: [loop("again", [committing("edit", "{{ input }}")])],
  }),
};

function setUp() {
  const world = createBareWorld(FILES);
  return { ...world, git: commitAll(world.root, world.env) };
}

/** All that a run hands to its user. */
function effectsOf({ git, tmp }, stdout) {
  const { status, steps, patches } = JSON.parse(stdout);
  const historyOf = ({ bundle, branches }) =>
    branches.flatMap((branch) => {
      git("fetch", "-q", bundle, branch);
      return git("log", `--format=${branch} %H %s`, "main..FETCH_HEAD").trimEnd().split("\n");
    });
  return {
    status,
    steps: steps.map((step) => ({
      ...step,
      artifacts: step.artifacts.map((path) => [basename(path), read(path)]),
    })),
    work: patches.map(({ step, path, commits }) => [step, read(path), historyOf(commits)]),
    leftovers: readdirSync(tmp),
  };
}

/** Whole numbers below a limit, from Park and Miller's generator. */
function seeded(seed) {
  let state = (seed * 7919 + 104_729) % 2_147_483_647;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

/** Kills the command or its whole group, a moment after it starts or after some step ends. */
async function runAndKill(world, flags, random) {
  const child = startPipeline(world, ["flow", "--json", ...flags], { detached: true });
  const [lastMark, delay, pid] = [1 + random(6), random(300), [child.pid, -child.pid][random(2)]];
  const lines = [];
  let marks = 0;
  let timer: NodeJS.Timeout;
  createInterface(child.stderr).on("line", (line) => {
    lines.push(line);
    if (!/^running|^resuming|: completed$/.test(line) || ++marks !== lastMark) return;
    timer = setTimeout(() => child.exitCode === null && process.kill(pid, "SIGKILL"), delay);
  });
  const [stdout, [, signal]] = await Promise.all([text(child.stdout), once(child, "close")]);
  clearTimeout(timer);
  return { stdout, lines, isKilled: signal === "SIGKILL" };
}

test(
  "runs that are killed at random end with the commits and artifacts of an undisturbed one",
  async () => {
    const calm = setUp();
    const { stdout, stderr, status } = await finish(startPipeline(calm, ["flow", "--json"]));
    expect(status, stderr).toBe(0);
    const expected = effectsOf(calm, stdout);
    expect(expected.work.map(([, , commits]) => commits.length).sort()).toEqual([4, 4, 4, 4, 4, 6]);

    for (let seed = SEED; seed < SEED + RUNS; seed++) {
      const [world, random, said] = [setUp(), seeded(seed), []];
      let life: Awaited<ReturnType<typeof runAndKill>>;
      do {
        life = await runAndKill(world, life ? ["--resume"] : [], random);
        said.push(...life.lines, life.isKilled ? "KILLED" : "ENDED");
      } while (life.isKilled);

      const story = `KILL_SEED=${seed}\n${said.join("\n")}\n`;
      expect(said, story).toContain("KILLED");
      expect(life.stdout, story).not.toBe("");
      expect(effectsOf(world, life.stdout), story).toEqual(expected);
      const isRepeat = (line, index) =>
        line.endsWith(": started") &&
        said.slice(0, index).includes(line.replace(/started$/, "completed"));
      expect(said.filter(isRepeat), story).toEqual([]);
    }
  },
  (1 + RUNS) * 120_000,
);
