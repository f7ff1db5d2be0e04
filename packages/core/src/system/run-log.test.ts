import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeProject, personaOf } from "../../test/project.js";
import { createGuard, createPolicy, parseCall, settleCall } from "../index.js";
import { summarizeRun } from "../log/summarize-run.js";
import { findLog, listLogs, readLog } from "./read-log.js";
import { openLog } from "./run-log.js";

function start(keys = {}, options = {}) {
  const { env = { HOME: makeProject() }, root = makeProject() } = options;
  const warnings = [];
  const log = openLog({ ...options, env, root, onWarning: ({ code }) => warnings.push(code) });
  onTestFinished(log.close);
  const persona = personaOf(keys);
  const policy = createPolicy(persona, { root, log: log.forPersona(persona, "host") });
  const records = () =>
    readFileSync(log.path, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const told = () => records().map(({ argument, verdict, by }) => `${argument} ${verdict} ${by}`);
  return { env, root, log, policy, guard: createGuard(policy), warnings, records, told };
}

const ASKING = { permissions: { allowed_tools: ["Bash(ls*)"], ask: ["Bash(make*)"] } };
const refusal = (rule) => ({ verdict: "deny", rule, reason: "No.", hint: null });

test("guards and settleCall write private records in our names, and probes write none", async () => {
  const { log, policy, records, told } = start(ASKING);
  const guard = createGuard(policy, { tools: { run: { as: "Bash", args: { command: "cmd" } } } });
  guard.filter(["run"]);
  policy.check(parseCall("Bash(ls probe)"));
  await guard.decide({ tool: "run", input: { cmd: "ls" } });
  await guard.decide({ tool: "run", input: { cmd: "make a" } });
  await settleCall(policy, parseCall("Bash(make b)"), async () => true);
  expect(records()[0]).toEqual({
    version: 1,
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    run: log.run,
    persona: "tester",
    host: "host",
    tool: "Bash",
    argument: "ls",
    verdict: "allow",
    rule: "Bash(ls*)",
    by: "policy",
  });
  expect(told().slice(1)).toEqual(["make a deny policy", "make b allow person"]);
  const folder = dirname(log.path);
  const paths = [folder, ...readdirSync(folder).map((name) => join(folder, name))];
  expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600, 0o600]);
});

test("an open call is on disk at once, and keeps one record whatever becomes of it", async () => {
  const { guard, told } = start(ASKING);
  const [a, b, c, d, e] = ["ls é", "ls b", "make c", "ls d", "ls e"].map((line) =>
    guard.begin(parseCall(`Bash(${line})`)),
  );
  expect(told()).toHaveLength(5);
  e.withdraw();
  d.overrule(refusal(null), "host");
  b.withdraw();
  a.overrule(refusal("a rule of the host's with a long name"), "host");
  await c.settle(async () => false);
  for (const open of [a, c, d]) open.end();
  expect(told()).toEqual(["make c deny person", "ls d deny host", "ls é deny host"]);
});

test("a call that its report stops is not logged as run", async () => {
  const { policy, told } = start();
  const guard = createGuard(policy, { onDecision: () => JSON.parse("") });
  await expect(guard.decide(parseCall("Bash(ls)"))).rejects.toThrow();
  expect(told()).toEqual(["ls deny host"]);
});

test("the argument is what was judged, and never contents", async () => {
  const when = { owner: "acme", body: { pattern: ".*" }, password: { pattern: ".*" } };
  const { guard, records } = start({
    permissions: { allowed_tools: ["Write", "Edit", "mcp__sh", { rule: "mcp__forge__*", when }] },
  });
  const patch = "*** Begin Patch\n*** Add File: b.txt\n+quince\n*** End Patch";
  const calls = {
    Write: { file_path: "a.txt", content: "quince" },
    apply_patch: { patch },
    mcp__forge__put: { owner: "acme", body: "quince", password: "quince", other: "quince" },
    mcp__sh__run: { command: "cat > a <<X\nquince\nX" },
    mcp__sh__note: { text: "quince" },
  };
  for (const [tool, input] of Object.entries(calls)) await guard.decide({ tool, input });
  expect(records().map(({ argument }) => argument)).toEqual([
    "a.txt",
    "b.txt",
    '{"owner":"acme","body":"…","password":"REDACTED"}',
    "cat > a <<X\n…\nX",
    null,
  ]);
});

test("every rule that a call needed is used, and none that a hint tried", async () => {
  const forge = (owner) => ({ rule: "mcp__forge__get", when: { owner } });
  const { guard, log } = start({
    tools: ["Bash", "Write", "Grep", "mcp__forge"],
    permissions: {
      allowed_tools: [
        "Bash(ls*)",
        "Bash(make*)",
        "Bash(date*)",
        "Write(out/**)",
        forge("a"),
        forge("b"),
      ],
      deny: ["Bash(rm *)", "Bash(sudo *)"],
    },
  });
  for (const line of ["ls && make > out/a", "date; unknown", "rm a"])
    await guard.decide(parseCall(`Bash(${line})`));
  await guard.decide({ tool: "mcp__forge__get", input: { owner: "b" } });
  const { unused } = await summarizeRun(readLog(log.path), findLog(log.path).info);
  expect(unused[0].rules.map(({ rule }) => rule).sort()).toEqual([
    "Bash(date*)",
    "Bash(sudo *)",
    "Grep",
    "mcp__forge__get when owner is a",
  ]);
});

test("an endless run keeps its newest records, and says how many it dropped", async () => {
  const { guard, log, records, warnings } = start({}, { limits: { runBytes: 200_000 } });
  const first = guard.begin(parseCall("Bash(first)"));
  for (let at = 0; at < 3000; at++) await guard.decide(parseCall(`Bash(ls ${at})`));
  const { dropped } = findLog(log.path).info;
  expect(statSync(log.path).size).toBeLessThanOrEqual(200_000);
  expect(records().map(({ argument }) => argument)).toEqual(
    Array.from({ length: 3001 - dropped }, (_, at) => `ls ${dropped - 1 + at}`),
  );
  expect(warnings).toEqual(["log-full"]);
  first.overrule(refusal(null), "host");
  expect(records().at(-1)).toMatchObject({ argument: "first", verdict: "deny" });
});

test.each([{ runs: 3 }, { totalBytes: 6000, runBytes: 3000 }])(
  "old runs go under %j",
  async (limits) => {
    const env = { HOME: makeProject() };
    const runs = [];
    for (let at = 1; at <= 5; at++) {
      const { log, guard } = start({}, { env, limits });
      await guard.decide(parseCall(`Bash(ls ${"a ".repeat(450)})`));
      for (const file of [log.path, log.path.slice(0, -1)]) utimesSync(file, at, at);
      runs.push(log.run);
    }
    expect(
      listLogs({ env })
        .map(({ info }) => info.run)
        .sort(),
    ).toEqual(runs.slice(2).sort());
  },
);

test("a quiet run whose log was removed gets it back whole", async () => {
  const { guard, log, told } = start();
  await guard.decide(parseCall("Bash(a)"));
  rmSync(dirname(log.path), { recursive: true });
  const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => later.mockRestore());
  await guard.decide(parseCall("Bash(b)"));
  expect(told()).toEqual(["a allow policy", "b allow policy"]);
});

test("a log that cannot be written warns once, and calls go on", async () => {
  const { guard, log, warnings } = start({}, { env: { HOME: makeProject({ files: [".local"] }) } });
  for (const line of ["a", "b"])
    expect((await guard.decide(parseCall(`Bash(${line})`))).verdict).toBe("allow");
  expect([log.exists, warnings]).toEqual([false, ["log-unwritable"]]);
});

test("the reader prefers this project, takes a prefix, and passes over a torn line", async () => {
  const { env, root, log, guard } = start();
  await guard.decide(parseCall("Bash(a)"));
  appendFileSync(log.path, 'null\n{"version":1,"time":"20');
  const other = start({}, { env }).log;
  const read = [];
  for await (const { argument } of readLog(undefined, { env, root })) read.push(argument);
  expect(read).toEqual(["a"]);
  expect(findLog(other.run.slice(0, 7), { env, root }).path).toBe(other.path);
  expect(() => findLog("nothing", { env })).toThrow("persona log --list");
});

test("a persona that only held a script has no unused rules", async () => {
  const info = { personas: [{ name: "dev", rules: [{ effect: "allow", rule: "Bash" }] }] };
  const unusedAfter = async (by) => {
    const record = { persona: "dev", tool: "Read", verdict: "deny", rule: "Read(.env)", by };
    return (await summarizeRun([record], info)).unused;
  };
  expect(await unusedAfter("sandbox")).toEqual([]);
  expect(await unusedAfter("policy")).toHaveLength(1);
});
