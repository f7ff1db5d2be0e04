import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { command, commitAll, endsOf, output, pipelineFiles, scriptedRun } from "./scripted-run.js";

/** A step whose one artifact is what `script` prints. */
export const says = (id, script, rest = {}) =>
  command(id, script, { ...output(`.agents/output/${id}.json`, { source: "stdout" }), ...rest });
const shared = { workspace: { type: "worktree", branch: "work" } };
const mustBeOk = (rest) => ({
  handover: { contract: { type: "json_schema", schema: { required: ["ok"] }, ...rest } },
});

/**
 * Pipelines that every engine must run to the same end. `steps` are those of the pipeline, and
 * `children` those of the others, by name. `ends` has each step's status and artifact texts.
 */
export const COMPOSITIONS = [
  {
    name: "`output.FIELD` reads the first of a child's artifacts that has the field",
    steps: [{ id: "call", pipeline: "child" }, says("last", "echo {{ call.output.plan }}")],
    children: {
      child: [
        command("one", `echo '{"plan": 7}' > plan.json`, { outputs: ["plan.json"] }),
        says("two", "echo {}", { dependencies: ["one"] }),
      ],
    },
    ends: {
      call: "completed {}",
      "call/one": 'completed {"plan": 7}',
      "call/two": "completed {}",
      last: "completed 7",
    },
  },
  {
    name: "a child gets its input, env and injected file, and hands its result on",
    steps: [
      says("first", `echo '{"word": "hi"}'`),
      {
        id: "call",
        pipeline: "child",
        input: "{{ first.out.out.word }} there",
        config: { env: { WHO: "you" }, inject: ["out"] },
      },
      says("last", "echo {{ call.output }}"),
    ],
    children: {
      child: [says("join", "echo {{ input }} {{ env.WHO }}; wc -l < .agents/artifacts/out")],
    },
    ends: {
      first: 'completed {"word": "hi"}',
      call: "completed hi there you 1",
      "call/join": "completed hi there you 1",
      last: "completed hi there you 1",
    },
  },
  {
    name: "each item has its own result, in order, and a failed one is null",
    steps: [
      {
        id: "each",
        pipeline: "child",
        input: "{{ item.n }}",
        iterate: { over: [{ n: 3 }, { n: 0 }, { n: 1 }], mode: "parallel", on_failure: "continue" },
      },
      { id: "all", aggregate: { from: "{{ each.output }}", into: "all.json", key: "list" } },
    ],
    children: { child: [says("one", `test {{ input }} != 0 && echo '{"list": [{{ input }}]}'`)] },
    ends: {
      each: 'completed [ { "list": [ 3 ] }, null, { "list": [ 1 ] } ]',
      "each[0]/one": 'completed {"list": [3]}',
      "each[1]/one": "failed",
      "each[2]/one": 'completed {"list": [1]}',
      all: "completed [ 3, 1 ]",
    },
  },
  {
    name: "a failed item fails the run, and later items do not start",
    steps: [
      { id: "each", pipeline: "child", iterate: { over: [1, 2] } },
      says("next", "true", { dependencies: ["each"] }),
    ],
    children: { child: [command("one", "false")] },
    status: "failed",
    ends: { each: "failed", "each[0]/one": "failed", next: "pending" },
  },
  {
    name: "a branch takes the case that matches, or skips",
    steps: [
      says("kind", "echo bug"),
      {
        id: "taken",
        branch: { on: "{{ kind.output }}", cases: { bug: "child", default: "skip" } },
      },
      {
        id: "other",
        branch: { on: "{{ kind.output }}", cases: { idea: "child", default: "skip" } },
      },
    ],
    children: { child: [says("fix", "echo fixed")] },
    ends: {
      kind: "completed bug",
      taken: "completed fixed",
      "taken/fix": "completed fixed",
      other: "skipped",
    },
  },
  {
    name: "a loop repeats its steps in one workspace until the condition holds",
    steps: [
      {
        id: "again",
        loop: {
          max_iterations: 5,
          until: "{{ test.output }}",
          steps: [
            command("edit", "echo more >> app.txt", shared),
            says("test", "test $(wc -l < app.txt) = 3 && echo true || echo false", shared),
          ],
        },
      },
    ],
    ends: {
      again: "completed true",
      "again/edit#1": "completed",
      "again/test#1": "completed false",
      "again/edit#2": "completed",
      "again/test#2": "completed true",
    },
  },
  {
    name: "a rework mends the work, and the contract is checked again",
    steps: [
      says(
        "make",
        "echo {}; touch begun",
        mustBeOk({ on_failure: "rework", rework_step: "mend", max_retries: 3 }),
      ),
      says(
        "mend",
        `test -f begun && test -f tried && echo '{"ok": 1}' || { touch tried; echo {}; }`,
        { rework_only: true },
      ),
      says("next", "echo {{ make.output.ok }}"),
    ],
    ends: {
      make: 'completed {"ok": 1}',
      "make/make#1": "failed {}",
      "make/mend#1": "failed {}",
      "make/mend#2": 'completed {"ok": 1}',
      next: "completed 1",
    },
  },
  {
    name: "a rework after the last attempt gets one chance",
    steps: [
      command("make", "false", { retry: { on_failure: "rework", rework_step: "mend" } }),
      command("mend", "false", { rework_only: true }),
    ],
    status: "failed",
    ends: { make: "failed", "make/make#1": "failed", "make/mend#1": "failed" },
  },
  {
    name: "a rejection ends the run",
    steps: [
      says("assess", "echo {}", mustBeOk({ on_failure: "rejected" })),
      says("next", "true", { dependencies: ["assess"] }),
    ],
    status: "rejected",
    ends: { assess: "rejected {}", next: "pending" },
  },
  {
    name: "text that is not JSON is a failure, and no rejection",
    steps: [says("assess", "echo Sorry", mustBeOk({ on_failure: "rejected" }))],
    status: "failed",
    ends: { assess: "failed Sorry" },
  },
  {
    name: "an item works in the repository that it names",
    steps: [
      {
        id: "each",
        pipeline: "child",
        iterate: { over: ["other", "absent"], on_failure: "continue" },
        config: { repository: "{{ input }}/{{ item }}" },
      },
    ],
    children: {
      child: [
        command("edit", "echo changed >> name.txt", shared),
        says("show", "cat name.txt; test ! -e app.txt", shared),
      ],
    },
    ends: {
      each: 'completed [ "other\\nchanged\\n", null ]',
      "each[0]/edit": "completed",
      "each[0]/show": "completed other changed",
      "each[1]/.clone": "failed",
    },
  },
  {
    name: "a child that is out of time fails",
    steps: [
      { id: "call", pipeline: "child", optional: true, config: { timeout: "500ms" } },
      says("next", "echo on", { dependencies: ["call"] }),
    ],
    children: { child: [command("slow", "sleep 60")] },
    ends: { call: "failed", "call/slow": "failed", next: "completed on" },
  },
];

/** Runs one of them with these options, and then resumes it, which must repeat nothing. */
export async function checkComposition(
  { steps, children, status = "completed", ends },
  options = {},
) {
  const { run, events, base, env } = scriptedRun(steps, undefined, pipelineFiles(children));
  mkdirSync(join(base, "other"));
  writeFileSync(join(base, "other/name.txt"), "other\n");
  commitAll(join(base, "other"), env);
  const result = await run({ ...options, input: base });
  expect([result.status, endsOf(result)], JSON.stringify(result.steps)).toEqual([status, ends]);
  if (status === "failed") return;
  events.length = 0;
  expect(await run({ ...options, resume: true })).toEqual(result);
  expect(events.filter(({ type }) => type.startsWith("step-"))).toEqual([]);
}
