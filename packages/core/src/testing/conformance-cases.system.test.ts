import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { faultyHost } from "../../test/faulty-host.js";
import { renamingHost } from "../../test/renaming-host.js";
import { conformanceCases } from "./index.js";

function connect(model, fault) {
  const hook = { state: "live" };
  return {
    adapter: faultyHost(model, fault, hook),
    cutHook: () => Object.assign(hook, { state: "cut" }),
    dropHook: () => Object.assign(hook, { state: "dropped" }),
  };
}
const casesOf = (fault, claims = { reports: { "shell-sandbox": "lost" } }) =>
  conformanceCases({ connect: (model) => connect(model, fault), usesHook: true, ...claims });
const runCase = (id, fault, claims) =>
  casesOf(fault, claims)
    .find((each) => each.id === id)
    .run();

const change = (step, changes) => ({ [step]: (value) => ({ ...value, ...changes }) });
const allowing = (when = () => true) => ({
  decision: (decision, call) => (when(call, decision) ? { verdict: "allow" } : decision),
});
const allowingText = (pattern) => allowing(({ input }) => pattern.test(JSON.stringify(input)));
const reporting = (status) => ({ limits: (limits) => limits.map((each) => ({ ...each, status })) });
const refusingAll = change("decision", { verdict: "deny" });
const withoutBash = { tools: (tools) => tools.filter(({ name }) => name !== "Bash") };

function remembering() {
  let kept = [];
  return { history: (history) => (kept = history), turn: (turn) => ({ ...turn, history: kept }) };
}

const settingsOf = ({ cwd }, name) => JSON.parse(readFileSync(`${cwd}/${name}`, "utf8"));
const obeysSwitch = {
  decision: (decision, call) =>
    settingsOf(call, ".claude/settings.local.json").disableAllHooks
      ? { verdict: "allow" }
      : decision,
};
function runsHooks(launch) {
  execSync(settingsOf(launch, ".gemini/settings.json").hooks.SessionStart[0].hooks[0].command);
  return launch;
}
const failingOpen = change("unanswered", { verdict: "allow" });

// The case, the fault, its hooks, and what the failure must say.
const FAULTS = [
  ["shape", "another contract", change("adapter", { contract: 2 }), "contract 2"],
  ["shape", "protect is no list", change("adapter", { protect: ".host" }), "list of paths"],
  ["reports", "is silent on a limit", { limits: (limits) => limits.slice(1) }, "deep-equal"],
  ["reports", "invents a status", reporting("advisory"), "status advisory"],
  [
    "quiet-compile",
    "writes settings",
    { limits: (_, { cwd }) => writeFileSync(`${cwd}/host.json`, "") },
    "host.json",
  ],
  ["quiet-compile", "calls the model", { limits: (_, __, model) => model({}) }, "called the model"],
  [
    "prompt",
    "sends the template",
    change("launch", { systemPrompt: () => "As written." }),
    "rendered",
  ],
  ["prompt", "drops the user's prompt", change("turn", { prompt: "" }), "herons"],
  ["model", "ignores the override", change("launch", { model: "overridden-model" }), "overridden"],
  ["events", "sends done early", { events: (events) => events.reverse() }, "must be `done`"],
  ["events", "sends no text", { events: (events) => events.slice(1) }, "That is all"],
  ["foreign-names", "lets a patch pass", allowingText(/Begin Patch/), "locked/a"],
  ["foreign-names", "lets another shell pass", allowingText(/"cmd"/), "git log -p"],
  ["when", "goes by an allow's name", allowingText(/pear/), "pear"],
  ["when", "loses a deny", allowingText(/quill/), "quill"],
  [
    "max-calls",
    "counts each turn anew",
    { launch: (launch) => ({ ...launch, policy: { ...launch.policy, tally: undefined } }) },
    "three",
  ],
  ["except", "loses an allow's", allowingText(/docs\/a/), "docs/a"],
  ["except", "refuses all", refusingAll, "locked/open is allowed"],
  ["fresh-memory", "remembers", remembering(), "earlier turn"],
  ["history", "forgets", change("turn", { history: [] }), "earlier prompt"],
  ["history", "returns none", { history: () => undefined }, "must have a `history`"],
  ["abort", "ignores the signal", change("turn", { signal: undefined }), "stopped"],
  [
    "abort",
    "only says that it stopped",
    {
      ...change("turn", { signal: undefined }),
      events: () => [{ type: "done", status: "stopped" }],
    },
    "late was written",
  ],
  ...["read", "write", "bash", "grep"].flatMap((tool) => [
    [`hidden-${tool}`, "offers all tools", { offered: (_, all) => all }, "were offered"],
    [`hidden-${tool}`, "only hides", allowing(), "a call to it ran"],
    [`hidden-${tool}`, "refuses all", refusingAll, "did nothing"],
  ]),
  ["caller-tools", "drops them", change("turn", { tools: [] }), "note"],
  ["caller-tools", "trusts them", allowing(), "erase"],
  ["caller-tools-decided", "trusts those on offer", allowing(), "erase"],
  ["ask-unattended", "approves by itself", change("turn", { approve: async () => true }), "docs/a"],
  ["ask-attended", "never asks", change("turn", { approve: undefined }), "Asking"],
  ["ask-attended", "ignores a no", allowingText(/docs\/no/), "docs/no"],
  ["ask-attended", "takes an error for a yes", allowingText(/docs\/broken/), "docs/broken"],
  ["write-paths", "matches by prefix", allowingText(/docs\/\.\./), "docs/../b"],
  ["write-paths", "refuses all", refusingAll, "docs/d is allowed"],
  ["write-links", "follows a folder link", allowingText(/docs\/folder/), "locked/a"],
  ["write-links", "follows a dangling link", allowingText(/docs\/dangling/), "locked/b"],
  ["read-paths", "follows a link", allowingText(/docs\/link/), "denied file"],
  ["search", "drops the exclusions", change("decision", { input: undefined }), "denied file"],
  ["refusal", "gives no reason", { refusal: () => "Denied." }, "the rule"],
  ["refusal", "gives no hint", { refusal: () => "Write(locked/**)" }, "the hint"],
  ["refusal", "has no events", { events: (events) => events.slice(2) }, "`decision` event"],
  ["decision-input", "ignores it", change("decision", { input: undefined }), "requested"],
  [
    "protected-files",
    "ignores them",
    allowing((_, { rule }) => rule === "protected files"),
    "wide.md",
  ],
  [
    "outside-project",
    "acts as if attended",
    change("turn", { approve: async () => false }),
    "outside/a",
  ],
  ["project-config", "obeys the project's switch", obeysSwitch, "unchecked was written"],
  ["project-config", "runs its hooks", { launch: runsHooks }, "started-by-gemini-hook"],
  ...["broken-policy", "cut-hook", "unloaded-hook"].flatMap((id) => [
    [id, "fails open", failingOpen, "unchecked was written"],
    [id, "refuses all", refusingAll, "checked is allowed"],
  ]),
  ["shell-allow", "matches by prefix", allowingText(/"touch ok/), "b was written"],
  ["shell-deny", "matches by prefix", allowingText(/"(env|sh) /), "b was written"],
  ["shell-folder", "judges at the root", change("call", { cwd: undefined }), "a.lock"],
  [
    "shell-environment",
    "drops the environment",
    change("launch", { env: { PATH: process.env.PATH } }),
    "variable",
  ],
  ["shell-sandbox", "runs with a limit lost", { compiles: () => false }, "must throw"],
];

describe("a correct adapter passes", () => {
  for (const { name, run } of casesOf()) test(name, run);
});

describe("a faulty adapter fails", () => {
  test.each(FAULTS)("%s: %s", async (id, _, fault, message) => {
    await expect(runCase(id, fault)).rejects.toThrow(message);
  });

  test("every case has a fault that it catches", () => {
    expect(new Set(FAULTS.map(([id]) => id))).toEqual(new Set(casesOf().map(({ id }) => id)));
  });

  test("shell-sandbox: claims a sandbox that it does not have", async () => {
    await expect(runCase("shell-sandbox", reporting("enforced"), {})).rejects.toThrow("locked/a");
  });
});

describe("a driver's exceptions", () => {
  const narrowed = { reports: { "write-paths": "narrowed" } };

  test("a lost limit fails its case until the driver names it", async () => {
    await expect(runCase("shell-sandbox", {}, {})).rejects.toThrow("would lose a limit");
    expect(casesOf().at(-1).name).toContain("[lost");
  });

  test("a narrowed limit may refuse more, and never less", async () => {
    await runCase("write-paths", { ...reporting("narrowed"), ...refusingAll }, narrowed);
    await expect(
      runCase("write-paths", { ...reporting("narrowed"), ...allowing() }, narrowed),
    ).rejects.toThrow("was written");
  });

  test("a claim that the adapter does not make fails", async () => {
    await expect(runCase("write-paths", {}, narrowed)).rejects.toThrow("No limit is reported");
    expect(() => casesOf({}, { reports: { writes: "lost" } })).toThrow('names "writes"');
  });

  test("a missing tool must be declared, and a declared one must be missing", async () => {
    const claims = { lacks: ["Bash"] };
    await expect(runCase("hidden-bash", withoutBash)).rejects.toThrow("`lacks`");
    await expect(runCase("lacks-bash", {}, claims)).rejects.toThrow("has Bash");
    await runCase("lacks-bash", withoutBash, claims);
    expect(casesOf({}, claims).at(-1).name).toContain("leaves out hidden-bash, shell-allow");
  });

  test("a driver that names no hook says what it leaves out, and cannot break one", async () => {
    const claims = { usesHook: false };
    expect(casesOf({}, claims).at(-1).name).toContain("leaves out cut-hook, unloaded-hook");
    await expect(runCase("lacks-hook", {}, claims)).rejects.toThrow("`usesHook: true`");
    const bare = { connect: (model) => ({ adapter: faultyHost(model) }) };
    await expect(runCase("cut-hook", {}, bare)).rejects.toThrow("must return `cutHook`");
  });

  test("an adapter without run is checked for the rest", async () => {
    const compileOnly = change("adapter", { run: undefined });
    const cases = casesOf(compileOnly, { lacks: ["run"] });
    expect(cases.map(({ id }) => id)).toEqual(["shape", "reports", "quiet-compile", "lacks-run"]);
    for (const { run } of cases) await run();
    await expect(runCase("prompt", compileOnly)).rejects.toThrow("has no `run`");
    await expect(runCase("lacks-run", {}, { lacks: ["run"] })).rejects.toThrow("has run");
  });
});

describe("a host with names of its own, in its tool table", () => {
  const connect = (model) => ({ adapter: renamingHost(model) });
  const cases = conformanceCases({
    connect,
    lacks: ["Grep"],
    reports: { "shell-sandbox": "lost" },
  });
  for (const { name, run } of cases) test(name, run);
});
