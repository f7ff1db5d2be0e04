import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { listLimits } from "@personakit/core";
import { onTestFinished } from "vitest";
import { findPipeline, runPipeline, runStep } from "../src/index.js";

export const prompt = (id, persona, rest = {}) => ({
  id,
  persona,
  exec: { type: "prompt", source: `Do ${id}.` },
  ...rest,
});
export const command = (id, script, rest = {}) => ({ id, type: "command", script, ...rest });
export const output = (path, rest = {}) => ({ output_artifacts: [{ name: "out", path, ...rest }] });
export const needs = (step, as = "given") => ({
  dependencies: [step],
  memory: { inject_artifacts: [{ step, artifact: "out", as }] },
});

export const pipelineFile = (steps) =>
  JSON.stringify({ kind: "WavePipeline", metadata: { name: "flow" }, steps }, null, 1);

/** Commits all that is in a folder to a new repository, and returns a way to run git there. */
export function commitAll(cwd, env) {
  // The same files then give the same commit.
  const dates = { GIT_AUTHOR_DATE: "1700000000 +0000", GIT_COMMITTER_DATE: "1700000000 +0000" };
  const git = (...args) =>
    execFileSync("git", args, { cwd, env: { ...env, ...dates }, encoding: "utf8" });
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start");
  return git;
}

/** A repository with one pipeline, and an adapter whose model is `answer`. */
export function scriptedRun(steps, answer = () => "done", files = {}) {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "pk-run-")));
  onTestFinished(() => fs.rmSync(base, { recursive: true, force: true }));
  const root = join(base, "project");
  const write = (path, text) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), text);
  };
  const define = (list) => write(".agents/pipelines/flow.yaml", pipelineFile(list));
  define(steps);
  for (const [path, text] of Object.entries({ "app.txt": "one\n", ...files })) write(path, text);
  // The sandbox lets scripts write a cache, so their marker files go in one.
  const env = { PATH: process.env.PATH, HOME: join(base, "home"), MARKS: base, CCACHE_DIR: base };
  const git = commitAll(root, env);
  const turns = [];
  const events = [];
  const adapter = {
    contract: 1,
    name: "claude",
    compile: ({ policy }) => ({
      limits: listLimits(policy.persona).map(({ name }) => ({ limit: name, status: "enforced" })),
    }),
    async *run(launch, turn) {
      const put = (path, text) => fs.writeFileSync(join(launch.cwd, path), text);
      const seen = { ...launch, ...turn, put, system: launch.systemPrompt({ tools: [] }) };
      turns.push(seen);
      const reply = (await answer(seen, turns.length)) ?? "";
      yield { type: "done", status: turn.signal.aborted ? "stopped" : "completed", reply };
    },
  };
  const run = ({ step, ...options } = {}) =>
    (step ? runStep : runPipeline)(findPipeline("flow", { root }), ...(step ? [step] : []), {
      adapters: [adapter],
      onEvent: (event) => events.push(event),
      ...options,
      env: { ...env, ...options.env },
    });
  return { base, root, env, adapter, turns, events, git, define, run };
}

export const read = (path) => fs.readFileSync(path, "utf8");
export const statuses = ({ steps }) => steps.map(({ status }) => status);

/** The files of these pipelines, given their steps by name. */
export const pipelineFiles = (pipelines = {}) =>
  Object.fromEntries(
    Object.entries(pipelines).map(([name, steps]) => [
      `.agents/pipelines/${name}.yaml`,
      pipelineFile(steps),
    ]),
  );

/** By path, each step's status and the texts of its artifacts, on one line. */
export const endsOf = ({ steps }) =>
  Object.fromEntries(
    steps.map(({ id, status, artifacts }) => [
      id,
      [status, ...artifacts.slice(0, 1).map(read)].join(" ").replace(/\s+/g, " ").trim(),
    ]),
  );
