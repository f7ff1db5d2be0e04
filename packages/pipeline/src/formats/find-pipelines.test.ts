import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, step } from "../../test/pipeline-files.js";
import { findPipeline, listPipelines } from "./find-pipelines.js";

const FILE = ".agents/pipelines/p.yaml";
const load = (pipeline, files = {}) =>
  findPipeline("p", { root: folderWith({ [FILE]: pipeline, ...files }) });
const loadStep = (more, files) => load({ steps: [step("a", more)] }, files).steps[0];

test("both spellings give the same steps", () => {
  const short = [
    step("a", { outputs: ["docs/a.md"] }),
    step("b", {
      inputs: [{ from: "a", artifact: "docs/a.md" }],
      workspace: { mounts: [{ path: "./config" }] },
    }),
  ];
  const long = [
    step("a", { output_artifacts: [{ name: "a.md", path: "docs/a.md", type: "markdown" }] }),
    step("b", {
      dependencies: ["a"],
      memory: { inject_artifacts: [{ step: "a", artifact: "a.md" }] },
      workspace: { mount: [{ source: "config/", target: "/config", mode: "readonly" }] },
    }),
  ];
  const root = folderWith({ "wave.yaml": { pipelines: { p: { steps: short } } } });
  const { steps } = findPipeline("p", { root });
  expect(steps).toEqual(load({ kind: "WavePipeline", steps: long }).steps);
  expect(steps[1].dependencies).toEqual(["a"]);
  expect(Object.isFrozen(steps[1].workspace.mounts[0])).toBe(true);
  expect(findPipeline("wave.yaml#p", { cwd: root }).steps).toEqual(steps);
});

test("an optional text key with nothing after it counts as left out", () => {
  const bare = load({ steps: [step("a")] });
  const blank = { description: null, metadata: { description: null }, input: { default: null } };
  const steps = [step("a", { model: null, adapter: null })];
  expect(load({ ...blank, steps })).toMatchObject({ description: "", steps: bare.steps });
});

test.each([
  ["steps:\u00a0[]\n", "no-break"],
  ["steps:\n  - id: a\n\u00a0   script: ls\n", "no-break"],
  ["steps:\n  - id: a\n    type: command\n    script: “npm test”\n", "curly quotes"],
  ["```yaml\nsteps:\n  - id: a\n```\n", "code fence"],
])("%j names its cause", (text, cause) => {
  expect(() => load(text)).toThrow(cause);
});

test("a BOM and CRLF change nothing", () => {
  const text = "steps:\n  - id: a\n    type: command\n    script: |\n      true\n      true\n";
  expect(load(`\uFEFF${text.replaceAll("\n", "\r\n")}`).steps).toEqual(load(text).steps);
});

test("an unknown key gets its line and a suggestion", () => {
  expect(() => load("steps:\n  - id: a\n    dependecies: [b]\n")).toThrow(
    /p\.yaml:3: .*Did you mean "dependencies"/,
  );
});

test("every unsupported feature is named, and its step is left out", () => {
  const { unsupported, steps } = load({
    chat_context: { focus_areas: ["x"] },
    steps: [
      { id: "a", gate: { type: "timer" } },
      step("b", { edges: [{ target: "a" }], handover: { contract: { type: "format" } } }),
      step("c", { permissions: { deny: ["Bash"] } }),
      step("d", { workspace: { mount: [{ source: ".", subset_from: "a.files.changed" }] } }),
    ],
  });
  expect(unsupported.map(({ message }) => message.split("`")[1])).toEqual([
    "type: timer",
    "edges",
    "type: format",
    "permissions",
    "subset_from",
  ]);
  expect(steps).toEqual([]);
});

test.each([
  [{ id: "../a" }, /`id` must be/],
  [{ outputs: ["a/../../x"] }, /leaves the project/],
  [{ outputs: ["/x"] }, /leaves the project/],
  [{ outputs: ["a/x.md", "b/X.md"] }, /Two outputs/],
  [{ workspace: { mounts: [{ path: ".." }] } }, /leaves the project/],
  [{ workspace: { branch: "x" } }, /need `type: worktree`/],
  [{ exec: { source_path: "../p.md" } }, /leads outside/],
  [{ exec: { source_path: "p.md" } }, /does not exist/],
  [{ pipeline: "other" }, /cannot use `exec`/],
  [{ persona: undefined }, /needs a `persona`/],
  [{ retry: { max_attempts: 0 } }, /above 0/],
  [{ retry: { base_delay: "soon" } }, /a time such as/],
  [{ handover: { contract: { type: "json_schema", source: "a", schema: "{" } } }, /not valid JSON/],
])("refuses %j", (more, message) => {
  expect(() => loadStep(more)).toThrow(message);
});

test("a prompt file may not be a link out of the project", () => {
  const root = folderWith({ [FILE]: { steps: [step("a", { exec: { source_path: "p.md" } })] } });
  symlinkSync(join(folderWith({ "x.md": "Outside" }), "x.md"), join(root, "p.md"));
  expect(() => findPipeline("p", { root })).toThrow(/leads outside/);
});

test("reads prompt files, schemas, tiers and timeouts", () => {
  const more = {
    model: "cheapest",
    timeout_minutes: 2,
    exec: { source_path: "p.md" },
    outputs: ["r.json"],
    handover: { contract: { type: "json_schema", schema_path: "s.json" } },
  };
  expect(loadStep(more, { "p.md": "Hello", "s.json": { type: "object" } })).toMatchObject({
    tier: "cheapest",
    model: undefined,
    timeoutMs: 120_000,
    exec: { source: "Hello" },
    contracts: [{ source: "r.json", schema: { type: "object" }, onFailure: "fail" }],
  });
});

test.each([
  [undefined, []],
  [{ policy: "aggressive" }, [200, 400, 800, 1600]],
  [{ policy: "patient", max_attempts: 2 }, [5000]],
  [{ max_attempts: 4, base_delay: "40s", max_delay: "1m30s" }, [40_000, 80_000, 90_000]],
])("retry %j waits %j", (retry, delays) => {
  expect(loadStep({ retry }).retry).toEqual({ attempts: delays.length + 1, delays });
});

test("a broken pipeline stops no other, and no namesake stands in for it", () => {
  const good = { steps: [step("a")] };
  const root = folderWith({
    [FILE]: "steps: [",
    ".wave/pipelines/p.yaml": good,
    ".wave/pipelines/q.yml": good,
  });
  const { pipelines, diagnostics } = listPipelines({ root });
  expect(pipelines.map(({ name }) => name)).toEqual(["q"]);
  expect(diagnostics.map(({ code }) => code)).toEqual(["shadowed", "invalid-yaml"]);
  expect(() => findPipeline("p", { root })).toThrow(/Invalid YAML/);
});
