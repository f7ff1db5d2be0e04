import { expect, test } from "vitest";
import { folderWith, step } from "../../test/pipeline-files.js";
import { findPipeline } from "../formats/find-pipelines.js";
import { checkPipeline } from "./check-pipeline.js";

async function check(steps, { top = {}, files = {}, ...options } = {}) {
  const root = folderWith({ ".agents/pipelines/p.yaml": { steps, ...top }, ...files });
  const env = { HOME: folderWith() };
  const checked = await checkPipeline(findPipeline("p", { root }), { env, ...options });
  return {
    ...checked,
    found: checked.diagnostics.map(({ severity, code }) => `${severity} ${code}`),
  };
}

const personaFile = (name, keys) => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: x\n${keys}\n---\nHi\n`,
});
const takes = (artifact) => ({ inputs: [{ from: "a", artifact }] });

test("a read-only persona gives its one output as its reply", async () => {
  const { found, replyOutputs } = await check([
    step("a", { outputs: ["analysis.md"] }),
    step("b", { persona: "craftsman", outputs: ["b.md", "c.md"], ...takes("analysis.md") }),
  ]);
  expect(found).toEqual([]);
  expect([...replyOutputs]).toEqual([["a", "analysis.md"]]);
});

test.each([
  ["unknown-step", [step("a", { dependencies: ["z"] })]],
  ["unknown-artifact", [step("a"), step("b", takes("x.md"))]],
  ["unknown-persona", [step("a", { persona: "navigater" })]],
  ["cycle", [step("a", { dependencies: ["a"] })]],
  ["cycle", [step("a", { dependencies: ["b"], outputs: ["x"] }), step("b", takes("x"))]],
  ["unwritable-output", [step("a", { outputs: ["x.md", "y.md"] })]],
  [
    "invalid-schema",
    [
      step("a", {
        outputs: ["x"],
        handover: { contract: { type: "json_schema", schema: '{"type":"text"}' } },
      }),
    ],
  ],
  ["unsafe-placeholder", [{ id: "a", type: "command", script: "eval {{ input }}" }]],
  ["unsupported", [step("a", { max_visits: 2 })]],
  ["cycle", [{ id: "a", pipeline: "p" }]],
  ["unknown-pipeline", [{ id: "a", pipeline: "{{ input }}" }]],
])("finds %s", async (code, steps) => {
  const { found } = await check(steps);
  expect(found).toEqual([`error ${code}`]);
});

test("warns of a dependency's file that is named but not taken", async () => {
  const { found } = await check([
    step("a", { outputs: ["notes.md"] }),
    step("b", { dependencies: ["a"], exec: { source: "Read notes.md." } }),
  ]);
  expect(found).toEqual(["warning untaken-output"]);
});

test.each([
  [false, "warning"],
  [true, "error"],
])("with toRun %s, what only a run needs is a %s", async (toRun, severity) => {
  const handover = { contract: { type: "test_suite", command: "{{ project.test_command }}" } };
  const { found } = await check([step("a", { persona: "{{ forge.type }}-analyst", handover })], {
    top: { requires: { tools: ["absent-program"] } },
    toRun,
  });
  const codes = ["unknown-forge", "missing-tool", "unset-command", "scope-unknown"];
  expect([...new Set(found)]).toEqual(codes.map((code) => `${severity} ${code}`));
});

test("fills project and forge placeholders", async () => {
  const { values, personas } = await check([step("a", { persona: "{{forge.type}}-analyst" })], {
    files: { "wave.yaml": { project: { test_command: "make test" }, personas: {} } },
    forge: "gitlab",
    host: "http://127.0.0.1:1",
    repo: "acme/tools/app",
  });
  expect(personas.get("a").name).toBe("gitlab-analyst");
  expect(values).toMatchObject({
    "project.contract_test_command": "make test",
    "forge.pr_command": "mr",
    "forge.owner": "acme/tools",
    "forge.repo": "app",
  });
});

test("planner is task-planner, unless the project has its own", async () => {
  const steps = [step("a", { persona: "planner" })];
  expect((await check(steps)).personas.get("a").name).toBe("task-planner");
  const own = await check(steps, { files: personaFile("planner", "tools: Read") });
  expect(own.personas.get("a").name).toBe("planner");
});

test("checks a chain of 10,000 steps, written last to first", async () => {
  const steps = Array.from({ length: 10_000 }, (_, n) =>
    step(`s${n}`, { dependencies: n > 0 ? [`s${n - 1}`] : [] }),
  );
  const { found, personas } = await check(steps.reverse());
  expect(found).toEqual([]);
  expect(personas.size).toBe(10_000);
});
