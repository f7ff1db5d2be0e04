import { once } from "node:events";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { bash, readFile, writeFile } from "../../../../packages/claude/test/turns.js";
import { CLAUDE, createWorld } from "../../../../packages/claude/test/world.js";
import {
  command,
  commitAll,
  needs,
  output,
  pipelineFile,
  read,
} from "../../../../packages/pipeline/test/scripted-run.js";
import { jsonLines } from "../../test/cli.js";
import { onlyLog } from "../../test/log.js";
import { finish, startPipeline } from "../../test/pipeline-cli.js";

const REVIEW = `pipelines:
  ops-pr-review:
    description: "Review and improve code quality"
    steps:
      - id: analyze
        persona: navigator
        exec:
          type: prompt
          source: "Analyze the codebase structure and identify areas for improvement"
        outputs:
          - analysis.md

      - id: review
        persona: auditor
        dependencies: [analyze]
        inputs:
          - from: analyze
            artifact: analysis.md
        exec:
          type: prompt
          source: "Review the analysis and identify security concerns"

      - id: implement
        persona: implementer
        dependencies: [review]
        exec:
          type: prompt
          source: "Implement the suggested improvements"
`;
const FLOW = ".agents/pipelines/flow.yaml";
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

async function setUp(files, script = []) {
  const world = await createWorld(script, { "app.txt": "APP-TEXT\n", ...files });
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  const git = commitAll(world.root, world.env);
  const start = (...args) => startPipeline(world, args);
  const strays = () => readdirSync(world.tmp).filter((name) => name.startsWith("personakit-"));
  return { ...world, git, start, strays, run: (...args) => finish(start(...args)) };
}

test("ops-pr-review runs in Claude Code, and no step sees an earlier conversation", async () => {
  const script = {
    "Analyze the codebase": [readFile("app.txt"), writeFile("analysis.md"), "THE-ANALYSIS"],
    "Review the analysis": [readFile(".agents/artifacts/analysis.md"), "THE-REVIEW"],
    "Implement the suggested": [
      bash("ls -AR . | grep -c analysis.md"),
      writeFile("fix.txt"),
      "Fixed.",
    ],
  };
  const world = await setUp({ "wave.yaml": REVIEW }, script);
  const { stdout, stderr, status } = await world.run("ops-pr-review", "--json");
  expect(status, stderr).toBe(0);
  const { dir, steps, patches } = JSON.parse(stdout);

  expect(read(steps[0].artifacts[0])).toBe("THE-ANALYSIS");
  const logged = jsonLines(onlyLog(world.env.HOME));
  expect(logged.map(({ tool }) => tool)).toEqual(["Read", "Write", "Read", "Bash", "Write"]);
  const marks = /Analyze the codebase|APP-TEXT|THE-ANALYSIS|Review the analysis|THE-REVIEW/g;
  const seen = Object.keys(script).map((key) => {
    const own = world.api.requests.filter(({ raw }) => raw.includes(key));
    return [...new Set(own.flatMap(({ raw }) => raw.match(marks) ?? []))].sort();
  });
  expect(seen).toEqual([
    ["APP-TEXT", "Analyze the codebase"],
    ["Review the analysis", "THE-ANALYSIS"],
    [],
  ]);
  expect(world.api.results()[3].text.trim()).toBe("0");
  const decisions = jsonLines(read(join(dir, "audit.jsonl"))).filter((each) => each.decision);
  expect(decisions.map(({ decision }) => decision.verdict).join()).toBe(
    "allow,deny,allow,allow,allow",
  );
  expect([world.git("status", "--porcelain", "--ignored"), world.strays()]).toEqual(["", []]);
  world.git("apply", patches[0].path);
  expect(world.git("status", "--porcelain")).toBe("?? fix.txt\n");
}, 90_000);

test("a text file, then a verdict on it, pass their contracts", async () => {
  const verdict = ".agents/output/verdict.json";
  const step = (id, source, contract, rest) => ({
    id,
    persona: "craftsman",
    model: "cheapest",
    exec: { type: "prompt", source },
    handover: { contract: { ...contract, on_failure: "fail" } },
    ...rest,
  });
  const schema = { type: "json_schema", source: verdict, schema_path: "verdict.schema.json" };
  const steps = [
    step(
      "note",
      "NOTE {{ input }}",
      { type: "non_empty_file", source: "note.txt" },
      output("note.txt", { type: "text" }),
    ),
    step(
      "judge",
      "JUDGE",
      { ...schema, must_pass: true },
      {
        ...needs("note"),
        ...output(verdict, { type: "json" }),
        retry: { policy: "standard", max_attempts: 2 },
      },
    ),
  ];
  const write = (file_path, content) => ({ tool: "Write", input: { file_path, content } });
  const world = await setUp(
    {
      [FLOW]: pipelineFile(steps),
      "verdict.schema.json": '{"type": "object", "required": ["fine"]}',
    },
    {
      "NOTE good morning": [write("note.txt", "good morning\n")],
      JUDGE: [readFile(".agents/artifacts/given"), write(verdict, '{"fine": true}')],
    },
  );
  const { stdout, stderr, status } = await world.run("flow", "--input", "good morning", "--json");

  expect(status, stderr).toBe(0);
  const texts = JSON.parse(stdout).steps.map(({ artifacts }) => read(artifacts[0]));
  expect(texts).toEqual(["good morning\n", '{"fine": true}']);
  expect(world.api.results()[1].text).toContain("good morning");
  expect(world.api.requests[0].body.model).toContain("haiku");
  expect(world.git("status", "--porcelain", "--ignored")).toBe("");
}, 90_000);

test("a judge on a real host reads the work, and cannot change it", async () => {
  const contract = { type: "agent_review", persona: "craftsman", criteria: ["IS-SHORT"] };
  const steps = [command("work", "true", { handover: { contract } })];
  const calls = [readFile("app.txt"), writeFile("new.txt"), bash("touch other.txt")];
  const world = await setUp(
    { [FLOW]: pipelineFile(steps) },
    { "IS-SHORT": [calls, '{"verdict": "fail", "reason": "Too long."}'] },
  );
  const { steps: results, patches } = JSON.parse((await world.run("flow", "--json")).stdout);
  expect(results[0].error).toContain("Too long.");
  expect(JSON.stringify(world.api.results())).toContain("APP-TEXT");
  expect(patches).toEqual([]);
}, 90_000);

test("undeclared files do not cross", async () => {
  const step = (id, rest) => ({
    id,
    persona: "craftsman",
    exec: { type: "prompt", source: id },
    ...rest,
  });
  const steps = [step("step-one", output("kept.txt")), step("step-two", needs("step-one"))];
  const world = await setUp(
    { [FLOW]: pipelineFile(steps) },
    {
      "step-two": [
        [".agents/artifacts/given", "left.txt", ".agents/output/left.txt"].map(readFile),
      ],
      "step-one": [["kept.txt", "left.txt", ".agents/output/left.txt"].map(writeFile)],
    },
  );
  const { stdout, stderr, status } = await world.run("flow");
  expect(status, stderr).toBe(0);
  const errors = world.api.results().map(({ isError }) => isError);
  expect(errors).toEqual([false, false, false, false, true, true]);
  expect(stdout).toMatch(/git apply \S+step-one\.patch/);
}, 90_000);

/** Scripts may write a package cache, so their marker files go in one. */
const CACHE = { "~/.npm/keep": "" };
const counted = (id, script) => `echo ${id} >> "$HOME/.npm/ran"; ${script}; sleep 0.2`;
const CHAIN = pipelineFile([
  command("a", counted("a", "echo a >> app.txt; cp app.txt a"), output("a")),
  command("b", counted("b", "echo b >> app.txt; cp app.txt b"), {
    dependencies: ["a"],
    workspace: { ref: "a" },
    ...output("b"),
  }),
  command("c", counted("c", "cat .agents/artifacts/given app.txt > c"), {
    ...needs("b"),
    ...output("c"),
  }),
]);

test.each(["running in", "a: started", "a: completed", "b: started", "b: completed", "c: started"])(
  "after kill -9 at %j, a resume gives the same artifacts",
  async (point) => {
    const world = await setUp({ ...CACHE, [FLOW]: CHAIN });
    const child = world.start("flow");
    let said = "";
    child.stderr.on("data", (chunk) => {
      said += chunk;
      if (said.includes(point))
        setTimeout(() => child.kill("SIGKILL"), point.endsWith("started") ? 80 : 0);
    });
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);

    const { stdout, stderr, status } = await world.run("flow", "--resume", "--json");
    expect(status, stderr).toBe(0);
    const texts = JSON.parse(stdout).steps.map(({ artifacts }) => read(artifacts[0]));
    expect(texts).toEqual(["APP-TEXT\na\n", "APP-TEXT\na\nb\n", "APP-TEXT\na\nb\nAPP-TEXT\n"]);
    for (const [, id] of said.matchAll(/(\w): completed/g))
      expect(world.read("~/.npm/ran").split(id)).toHaveLength(2);
    expect(world.strays()).toEqual([]);
    expect(world.git("worktree", "list").trim().split("\n")).toHaveLength(1);
  },
  30_000,
);

test.each(["SIGINT", "SIGKILL"])(
  "%s ends a command's children",
  async (signal) => {
    const script =
      'echo two > app.txt; (sleep 1; touch "$HOME/.npm/late") & touch "$HOME/.npm/up"; wait';
    const world = await setUp({ ...CACHE, [FLOW]: pipelineFile([command("a", script)]) });
    const child = world.start("flow");
    await eventually(() => expect(world.exists("~/.npm/up")).toBe(true));
    child.kill(signal);
    const { stdout, status } = await finish(child);
    await sleep(1300);
    expect(world.exists("~/.npm/late")).toBe(false);
    if (signal === "SIGKILL") return;
    expect([status, world.strays()]).toEqual([130, []]);
    expect(existsSync(/git apply (\S+)/.exec(stdout)[1])).toBe(true);
    expect(stdout).toContain("--resume");
  },
  30_000,
);

test("--step runs one step on the folder of the one before", async () => {
  const steps = [
    command("a", "echo A > a", output("a")),
    command("b", "cat .agents/artifacts/given app.txt > b", { ...needs("a"), ...output("b") }),
  ];
  const [one, two] = await Promise.all([1, 2].map(() => setUp({ [FLOW]: pipelineFile(steps) })));
  const { dir } = JSON.parse((await one.run("flow", "--step", "a", "--json")).stdout);
  const { stdout, stderr } = await two.run("flow", "--step", "b", "--artifacts", dir, "--json");
  expect(JSON.parse(stdout).steps.map(({ artifacts }) => read(artifacts[0]))).toEqual([
    "A\nAPP-TEXT\n",
  ]);
  expect(stderr).toMatch(/^running in \S+\nb: started\nb: completed\n$/);
  for (const flags of [
    ["--step", "b"],
    ["--artifacts", dir],
    ["--step", "a", "--resume"],
  ])
    expect((await two.run("flow", ...flags)).status).toBe(2);
}, 60_000);
