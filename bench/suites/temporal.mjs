import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { findPipeline, runPipeline } from "@personakit/pipeline";
import { temporal } from "@personakit/temporal";
import { Cluster } from "../../packages/temporal/test/cluster.mjs";
import { temporaryProject } from "../setup.mjs";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const env = { PATH: process.env.PATH, XDG_STATE_HOME: temporaryProject([]) };

/** Runs a script once for each of `count` items, and returns the milliseconds that it took. */
async function runItems(cluster, queue, count, script, onEvent) {
  const files = [".agents/pipelines/all.yaml", ".agents/pipelines/one.yaml"];
  const root = temporaryProject(files);
  const over = Array.from({ length: count }, (_, index) => index);
  const each = {
    id: "each",
    pipeline: "one",
    input: "{{ item }}",
    iterate: { over, mode: "parallel" },
  };
  const outputs = [{ name: "out", path: ".agents/output/out", source: "stdout" }];
  const work = {
    id: "work",
    type: "command",
    script: `${script}; echo {{ input }}`,
    output_artifacts: outputs,
  };
  for (const [index, step] of [each, work].entries())
    writeFileSync(join(root, files[index]), JSON.stringify({ steps: [step] }));
  execFileSync("git", ["init", "-q"], { cwd: root });
  const engine = temporal({ address: cluster.address, store: cluster.store, queue });
  const start = performance.now();
  const { status, steps } = await runPipeline(findPipeline("all", { root }), {
    engine,
    env,
    onEvent,
  });
  assert.equal(status, "completed", JSON.stringify(steps.find(({ error }) => error)));
  assert.equal(steps.filter((step) => step.status === "completed").length, count + 1);
  return performance.now() - start;
}

/** Runs `work` with workers on a queue of their own. */
async function withWorkers(cluster, queue, count, atOnce, work) {
  const flags = ["--queue", queue, "--concurrency", String(atOnce)];
  const workers = await Promise.all(
    Array.from({ length: count }, () => cluster.startWorker(flags)),
  );
  return work(queue, workers).finally(() => workers.map((worker) => worker.kill("SIGKILL")));
}

async function scaling(cluster) {
  const timeOn = (count) =>
    withWorkers(cluster, `on-${count}`, count, 1, (queue) =>
      runItems(cluster, queue, 200, "sleep 1"),
    );
  const times = { ours: await timeOn(4), peer: await timeOn(1) };
  return { name: "200 items that wait 1 s, on 4 workers", ...times, peerName: "on 1", faster: 3.5 };
}

function takeOver(cluster) {
  return withWorkers(cluster, "loss", 2, 1, async (queue, workers) => {
    const starts = [];
    await runItems(cluster, queue, 1, "sleep 3", ({ type }) => {
      if (type !== "step-started" || starts.push(performance.now()) > 1) return;
      workers.find(({ said }) => said.includes("started")).kill("SIGKILL");
    });
    const ours = starts[1] - starts[0];
    return {
      name: "From kill -9 to the step's next start",
      ours,
      peer: 15_000,
      peerName: "the limit",
      atMost: 1,
    };
  });
}

function memory(cluster) {
  return withWorkers(cluster, "many", 2, 2, async (queue) => {
    const heaps = new Map();
    await runItems(cluster, queue, 1000, "true", ({ type, over }) => {
      if (type !== "items" || (over !== 100 && over !== 1000)) return;
      collectGarbage();
      heaps.set(over, process.memoryUsage().heapUsed / 2 ** 20);
    });
    const sizes = { ours: heaps.get(1000), peer: heaps.get(100), unit: "MB" };
    return {
      name: "The client's heap after 1,000 items",
      ...sizes,
      peerName: "after 100",
      atMost: 1.1,
    };
  });
}

export default async function onTemporal() {
  const cluster = new Cluster();
  try {
    await cluster.startServer();
    return [await takeOver(cluster), await scaling(cluster), await memory(cluster)];
  } finally {
    await cluster.close();
  }
}
