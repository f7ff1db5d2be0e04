import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import {
  command,
  needs,
  output,
  prompt,
  read,
  scriptedRun,
  statuses,
} from "../../test/scripted-run.js";

const persona = (name, keys, body = "Work.") => ({
  [`.agents/personas/${name}/PERSONA.md`]: `---\nname: ${name}\ndescription: Under test\n${keys}\n---\n${body}\n`,
});
const contract = (...contracts) => ({ handover: { contracts } });
const retry = (max_attempts) => ({ retry: { max_attempts, base_delay: "1ms" } });

test("a reply becomes the artifact, and arrives where Wave puts it", async () => {
  const show = "cat .agents/artifacts/given .agents/artifacts/a/a.json .agents/output/a.json > all";
  const world = scriptedRun(
    [
      prompt("a", "navigator", output("a.json")),
      command("b", show, { ...needs("a"), ...output("all") }),
    ],
    () => "```json\n{}\n```",
  );
  const result = await world.run();
  expect(read(result.steps[1].artifacts[0])).toBe("{}\n{}\n{}\n");
  expect(world.turns[0].prompt).toMatch(/^Do a\.[\s\S]*a\.json: your final reply becomes/);
  expect(read(join(result.dir, "audit.jsonl"))).toMatch(/"handover","step":"b","from":"a"/);
  expect(world.git("status", "--porcelain", "--ignored")).toBe("");
});

test("a command step does not run in a shell that the project supplies", async () => {
  const world = scriptedRun([command("a", "true")]);
  const marker = join(world.root, "../ran");
  writeFileSync(join(world.root, "sh"), `#!/bin/sh\n: >'${marker}'\n`, { mode: 0o755 });
  const { status } = await world.run({ env: { PATH: `${world.root}:.:${process.env.PATH}` } });
  expect([status, existsSync(marker)]).toEqual(["completed", false]);
});

test("with no file and no reply a step fails, though a dependency has that file", async () => {
  const path = ".agents/output/r.md";
  const steps = [
    prompt("a", "navigator", output(path)),
    prompt("b", "craftsman", { dependencies: ["a"], ...output(path) }),
    command("c", "true", { dependencies: ["b"] }),
  ];
  const result = await scriptedRun(steps, (_, n) => (n === 1 ? "done" : "")).run();
  expect([result.status, ...statuses(result)]).toEqual([
    "failed",
    "completed",
    "failed",
    "pending",
  ]);
  expect(result.steps[1].error).toContain(`did not write ${path}`);
});

test("a reply stands in for the one file that was not written, on each attempt", async () => {
  const check = contract({ type: "json_schema", schema: '{"type":"array"}' });
  const step = prompt("a", "craftsman", { ...output("a.json"), ...check, ...retry(2) });
  const world = scriptedRun([step], (_, n) => ["oops", "```json\n[]\n```"][n - 1]);
  expect(read((await world.run()).steps[0].artifacts[0])).toBe("[]\n");
  expect(world.events.map(({ diagnostic }) => diagnostic?.code)).toContain("reply-as-output");
});

test("a dependency's output crosses only when the step names it", async () => {
  const after = { dependencies: ["a"], ...output("seen", { source: "stdout" }) };
  const world = scriptedRun([
    command("a", "echo HANDED > a.md", output("a.md")),
    command("b", "grep -rlx HANDED . || true", after),
    command("c", `cat "\${UNSET:-.agents/artifacts/a/out}" {{ deps.a.out }}`, after),
  ]);
  const { steps } = await world.run();
  expect(steps.slice(1).map(({ artifacts }) => read(artifacts[0]))).toEqual([
    "",
    "HANDED\nHANDED\n",
  ]);
});

test("each kind of step has the project's node_modules", async () => {
  const dep = "node_modules/dep";
  const world = scriptedRun(
    [command("a", `test -e ${dep}`), prompt("b", "craftsman"), prompt("c", "navigator")],
    ({ cwd }) => void found.push(existsSync(join(cwd, dep))),
    { "package.json": "{}", ".gitignore": "node_modules\n" },
  );
  const found = [];
  mkdirSync(join(world.root, dep), { recursive: true });
  writeFileSync(join(world.root, dep, "index.js"), "");
  const result = await world.run({ concurrency: 1 });
  expect([result.status, found, result.patches]).toEqual(["completed", [true, true], []]);
});

test("what is written under a readonly mount is kept and reported", async () => {
  const workspace = { mount: [{ source: "./", target: "/project", mode: "readonly" }] };
  const world = scriptedRun([command("a", "echo two > app.txt", { workspace })]);
  const { dir, patches } = await world.run();
  expect([read(join(dir, "readonly/a/project/app.txt")), patches]).toEqual(["two\n", []]);
  expect(world.events.map(({ diagnostic }) => diagnostic?.code)).toContain("readonly-changed");
});

test("a persona cannot read the run folder", async () => {
  const steps = [
    command("a", "echo x > a", output("a")),
    prompt("b", "navigator", { dependencies: ["a"], ...output("b") }),
  ];
  const world = scriptedRun(steps, ({ policy }) => {
    const file_path = join(world.events[0].dir, "artifacts/a/out");
    return policy.check({ tool: "Read", input: { file_path } }).verdict;
  });
  expect(read((await world.run()).steps[1].artifacts[0])).toBe("deny");
});

test("a persona can read no workspace but its own", async () => {
  const steps = [..."abcde"].map((id) => prompt(id, "navigator"));
  const { run, turns } = scriptedRun(steps);
  await run();
  const verdicts = turns.map(({ policy }) =>
    turns.map(
      ({ cwd }) =>
        policy.check({ tool: "Read", input: { file_path: join(cwd, "app.txt") } }).verdict,
    ),
  );
  expect(verdicts).toEqual(steps.map((a) => steps.map((b) => (a === b ? "allow" : "deny"))));
});

test("an input that the persona cannot read is in its prompt", async () => {
  const steps = [
    command("a", "echo HANDED > a", output("a")),
    prompt("b", "blind", needs("a")),
    prompt("c", "navigator", needs("a")),
  ];
  const world = scriptedRun(
    steps,
    undefined,
    persona("blind", "permissions: { allowed_tools: [] }"),
  );
  await world.run({ concurrency: 1 });
  expect(world.turns.map((turn) => turn.prompt.includes("HANDED"))).toEqual([true, false]);
});

test("a path deny also holds in the checkout and under a mount", async () => {
  const mount = [{ source: "./", target: "/project", mode: "readonly" }];
  const keys = 'template: true\npermissions: { allowed_tools: [Read], deny: ["Read(keys/**)"] }';
  const files = {
    ...persona("wary", keys, '{{ transclude("tone.md") }}'),
    ".agents/personas/wary/tone.md": "Be calm.",
    "keys/a": "x",
  };
  const verdicts = ({ policy }) =>
    ["keys/a", "project/keys/a", join(world.root, "keys/a"), "project/app.txt"]
      .map((file_path) => policy.check({ tool: "Read", input: { file_path } }).verdict)
      .join();
  const world = scriptedRun(
    [prompt("a", "wary", { workspace: { mount }, ...output("a.md") })],
    verdicts,
    files,
  );
  expect(read((await world.run()).steps[0].artifacts[0])).toBe("deny,deny,deny,allow");
  expect(world.turns[0].system).toContain("Be calm.");
});

test.each([
  ["lost-limit", prompt("b", "navigator"), { compile: () => ({ limits: [] }) }],
  ["unsupported", prompt("b", "navigator"), { run: undefined }],
  [
    "invalid-schema",
    command("b", "true", {
      ...output("x"),
      ...contract({ type: "json_schema", schema: '{"type":"text"}' }),
    }),
    {},
  ],
])("%s stops the run before its first step", async (code, step, change) => {
  const world = scriptedRun([command("a", 'touch "$MARKS/ran"'), step]);
  await expect(world.run({ adapter: { ...world.adapter, ...change } })).rejects.toMatchObject({
    code,
  });
  expect(existsSync(join(world.base, "ran"))).toBe(false);
});

test.each([
  ["http://json-schema.org/draft-07/schema#", { items: [{ type: "number" }] }],
  ["https://json-schema.org/draft/2020-12/schema", { prefixItems: [{ type: "number" }] }],
])("a retry moves up a tier and sees only the last error (%s)", async ($schema, rest) => {
  const check = contract({ type: "json_schema", schema: JSON.stringify({ $schema, ...rest }) });
  const step = prompt("a", "navigator", {
    model: "cheapest",
    ...output("a.json"),
    ...check,
    ...retry(3),
  });
  const world = scriptedRun([step], (_, n) => ["oops", '["x"]', "\uFEFF[1]"][n - 1]);
  expect((await world.run()).status).toBe("completed");
  expect(world.turns.map(({ model }) => model)).toEqual(["cheapest", "balanced", "strongest"]);
  const told = world.turns.map((turn) => turn.prompt.match(/is not JSON|must be number/g));
  expect(told).toEqual([null, ["is not JSON"], ["must be number"]]);
});

test.each([
  ["fail", "failed", 1],
  ["warn", "failed", 2],
  ["skip", "completed", 1],
])("on_failure: %s", async (on_failure, status, checked) => {
  const checks = contract(
    { type: "non_empty_file", on_failure },
    { type: "test_suite", command: "test -s a" },
  );
  const world = scriptedRun([command("a", "touch a", { ...output("a"), ...checks })]);
  expect((await world.run()).status).toBe(status);
  expect(world.events.filter(({ type }) => type === "contract")).toHaveLength(checked);
});

test("a command gets its input as text, and no forge token", async () => {
  const script = 'printf "%s|%s" "{{ input }}" "$GH_TOKEN"';
  const world = scriptedRun([command("a", script, output("a", { source: "stdout" }))]);
  const input = '"; touch "$MARKS/x"; $(touch "$MARKS/x")';
  const result = await world.run({ input, env: { GH_TOKEN: "made-up" } });
  expect(read(result.steps[0].artifacts[0])).toBe(`${input}|`);
  expect(existsSync(join(world.base, "x"))).toBe(false);
});

test("a timeout ends the command's whole group", async () => {
  const script = '(sleep 1; touch "$MARKS/late") & wait';
  const world = scriptedRun([command("a", script, { timeout_minutes: 0.002 })]);
  expect((await world.run()).steps[0].error).toContain("timed out");
  await sleep(1300);
  expect(existsSync(join(world.base, "late"))).toBe(false);
});

test("an optional step's failure skips only the steps that need its artifact", async () => {
  const steps = [
    command("a", "exit 3", { optional: true, ...output("a") }),
    command("b", "true", needs("a")),
    command("c", "true", { dependencies: ["a"] }),
  ];
  const result = await scriptedRun(steps).run();
  expect([result.status, ...statuses(result)]).toEqual([
    "completed",
    "failed",
    "skipped",
    "completed",
  ]);
});

test("a stopped step's changes are saved, and its workspace goes", async () => {
  const stop = new AbortController();
  const world = scriptedRun([prompt("a", "craftsman")], ({ put }) => {
    put("app.txt", "two\n");
    stop.abort();
  });
  const result = await world.run({ signal: stop.signal });
  expect([result.status, existsSync(world.turns[0].cwd)]).toEqual(["stopped", false]);
  world.git("apply", result.patches[0].path);
  expect(read(join(world.root, "app.txt"))).toBe("two\n");
});
