import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command, output, pipelineFiles, prompt, scriptedRun } from "../../../test/scripted-run.js";

const checked = (id, script, contract) =>
  command(id, script, { optional: true, handover: { contract } });
const errorsOf = ({ steps }) => Object.fromEntries(steps.map(({ id, error }) => [id, error]));
const having = (text) => expect.stringContaining(text);
const COMMIT = "git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -am x";

test("test counts see every change since the workspace began", async () => {
  const files = { "é a.test.js": 'it("a", f);\nit("b", f);\n', "a_test.go": "func TestA() {}\n" };
  const { run } = scriptedRun(
    [
      checked("old", `rm a_test.go; ${COMMIT}; ${COMMIT}`, { type: "test_count_baseline" }),
      checked("loose", "mv *.js a.txt", { type: "test_diff" }),
      checked("moved", "mv *.js b.test.js", { type: "test_diff" }),
      checked("allowed", "rm *.js", { type: "test_diff", max_test_deletions: 2 }),
    ],
    undefined,
    files,
  );
  expect(errorsOf(await run())).toEqual({
    old: having("1 in a_test.go"),
    loose: having("fell by 2, and may fall by 0. Restore or replace them: 2 in é a.test.js"),
  });
});

test("test counts take their patterns from the manifest", async () => {
  const project = { test_file_pattern: ["*.txt"], test_func_pattern: "^one" };
  const steps = [checked("work", "rm app.txt", { type: "test_diff" })];
  const { run } = scriptedRun(steps, undefined, { "wave.yaml": JSON.stringify({ project }) });
  expect(errorsOf(await run())).toEqual({ work: having("1 in app.txt") });
});

test("a git error breaks a test count", async () => {
  const steps = [prompt("work", "builder", { handover: { contract: { type: "test_diff" } } })];
  const { run, events } = scriptedRun(steps, ({ cwd }) => {
    fs.writeFileSync(join(cwd, "../baseline/index"), "damaged");
  });
  await run().catch(() => {});
  expect(events.find(({ type }) => type === "contract").problem).toMatch(/git .* failed/);
});

test("a huge file is not empty, and is refused as JSON", async () => {
  const source = ".agents/output/big";
  const contracts = [
    { type: "non_empty_file", source },
    { type: "json_schema", source, schema: {} },
  ];
  const steps = [prompt("work", "builder", { handover: { contracts } })];
  const { run, events } = scriptedRun(steps, ({ cwd, put }) => {
    fs.mkdirSync(join(cwd, ".agents/output"));
    put(source, `${" ".repeat(100_000)}x`);
    fs.truncateSync(join(cwd, source), 600 * 1024 * 1024);
    put(".gitignore", "big");
  });
  await run();
  expect(events.filter(({ type }) => type === "contract").map(({ problem }) => problem)).toEqual([
    undefined,
    having("big is over 64 MB"),
  ]);
});

test("a test suite ends at its contract's timeout", async () => {
  const contract = { type: "test_suite", command: "sleep 600", timeout: "100ms" };
  const { run } = scriptedRun([checked("work", "true", contract)]);
  expect(errorsOf(await run())).toEqual({ work: having("timed out after 0.1 s") });
});

test("an input that breaks its schema fails the step before it starts, in a child too", async () => {
  const takes = (schema_path) => ({
    optional: true,
    memory: { inject_artifacts: [{ step: "make", artifact: "out", schema_path }] },
  });
  const { run, turns } = scriptedRun(
    [
      command("make", `echo '{"a": 1}' > out.json`, output("out.json")),
      prompt("fits", "builder", takes("a.json")),
      prompt("breaks", "builder", takes("b.json")),
      { id: "call", pipeline: "child", ...takes("b.json") },
    ],
    undefined,
    {
      "a.json": '{"required": ["a"]}',
      "b.json": '{"required": ["b"]}',
      ...pipelineFiles({ child: [prompt("inner", "builder")] }),
    },
  );
  const error = having("The input out from make does not match its schema");
  expect(errorsOf(await run())).toMatchObject({
    fits: undefined,
    breaks: error,
    "call/inner": error,
  });
  expect(turns).toHaveLength(1);
});
