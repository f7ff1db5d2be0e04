import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findPipeline, runPipeline } from "@personakit/pipeline";
import { compare, perRequest } from "../measure.mjs";
import { temporaryProject } from "../setup.mjs";

const scratch = temporaryProject([]);
const git = (cwd, ...args) => execFileSync("git", args, { cwd, stdio: "pipe" });

function repositoryOf(count) {
  const paths = Array.from({ length: count }, (_, i) => `src/${Math.floor(i / 50)}/${i}.js`);
  const root = temporaryProject(paths);
  for (const path of paths) writeFileSync(join(root, path), `// ${path}\n`.repeat(50));
  git(root, "init");
  git(root, "config", "gc.auto", "0");
  git(root, "add", ".");
  git(root, "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "All");
  git(root, "repack", "-adq");
  return root;
}

/** Gives a repository 200,000 ignored files, in 1,000 packages. */
function withDependencies(root) {
  writeFileSync(join(root, "package.json"), "{}");
  writeFileSync(join(root, ".gitignore"), "node_modules\n");
  for (let i = 0; i < 1000; i++) {
    const folder = join(root, "node_modules", `p${i}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "0.js"), `exports.id = ${i};\n`);
    for (let j = 1; j < 200; j++) linkSync(join(folder, "0.js"), join(folder, `${j}.js`));
  }
  return root;
}

/** Runs a chain of steps. Returns the whole time, and the mean of one step. */
function chainOf(length, root, script) {
  const steps = Array.from({ length }, (_, i) => ({
    id: `s${i}`,
    type: "command",
    script,
    dependencies: i > 0 ? [`s${i - 1}`] : [],
  }));
  const file = join(scratch, `chain-${length}.yaml`);
  writeFileSync(file, JSON.stringify({ kind: "WavePipeline", metadata: { name: "chain" }, steps }));
  const env = { PATH: process.env.PATH, HOME: scratch, XDG_STATE_HOME: scratch };
  return async () => {
    const starts = [];
    const onEvent = ({ type }) => type === "step-started" && starts.push(performance.now());
    const start = performance.now();
    const result = await runPipeline(findPipeline(file, { root }), { adapters: [], env, onEvent });
    const whole = performance.now() - start;
    assert.equal(result.status, "completed");
    assert.equal(starts.length, length);
    rmSync(result.dir, { recursive: true });
    // From one start to the next lies all that a step costs: workspace, sandbox, patch and state.
    return { whole, step: (starts.at(-1) - starts[0]) / (length - 1) };
  };
}

/** What a test runner does with dependencies, less its own time. */
const USE = "test -s node_modules/p999/199.js && echo >node_modules/.cache";

/** The least that any such step needs: the script, in bubblewrap, with the dependencies mounted. */
function leastSandbox(root, cwd) {
  const layer = mkdtempSync(join(scratch, "layer-"));
  for (const folder of [`${layer}/upper`, `${layer}/work`, `${cwd}/node_modules`])
    mkdirSync(folder);
  const options = `userxattr,volatile,lowerdir=${root}/node_modules,upperdir=${layer}/upper,workdir=${layer}/work`;
  const line = `mount -n -t overlay -o "$1" overlay node_modules && exec bwrap --unshare-user --unshare-pid --ro-bind / / --dev /dev --proc /proc --bind "$PWD" "$PWD" bash -c "$2"`;
  execFileSync("unshare", ["-Urm", "sh", "-c", line, "-", options, USE], { cwd });
}

async function overhead(label, root, length, rounds) {
  const worktree = join(scratch, "worktree");
  const [many, one] = [chainOf(length, root, USE), chainOf(1, root, USE)];
  const inWorktree = (work) =>
    perRequest(length - 1, () => {
      git(root, "worktree", "add", "-q", "--detach", worktree);
      work();
      git(root, "worktree", "remove", worktree);
    });
  const times = await compare(
    {
      step: async () => (await many()).step,
      run: async () => (await one()).whole,
      floor: inWorktree(() => leastSandbox(root, worktree)),
      peer: inWorktree(() => {}),
    },
    { rounds, warmUp: 1 },
  );
  const beside = { peer: times.peer, peerName: "git worktree add + remove" };
  return [
    { name: `Each step, ${label}`, ours: times.step, ...beside, atMost: 2 },
    {
      name: `Floor: a worktree, an overlay and bubblewrap, ${label}`,
      ours: times.floor,
      ...beside,
    },
    { name: `Run of one step with its snapshot, ${label}`, ours: times.run, ...beside },
  ];
}

async function growth(root) {
  const perStep = (length) => {
    const run = chainOf(length, root, "true");
    return async () => (await run()).whole / length;
  };
  const times = await compare({ ours: perStep(200), peer: perStep(20) }, { rounds: 3, warmUp: 0 });
  return { name: "Each of 200 steps", ...times, peerName: "each of 20", atMost: 1.25 };
}

export default async function pipeline() {
  const small = withDependencies(repositoryOf(20));
  const large = withDependencies(repositoryOf(10_000));
  return [
    ...(await overhead("20 files and 200,000 in node_modules", small, 10, 7)),
    ...(await overhead("10,000 files and 200,000 in node_modules", large, 2, 5)),
    await growth(small),
  ];
}
