import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { permit } from "../../../test/project.js";
import { startBash } from "../../../test/real-bash.js";
import { isContained, shellLines } from "../../../test/shell-grammar.js";
import { madeUpWrappers } from "../../../test/wrapper-grammar.js";

// A longer search: SHELL_LINES=100000 SHELL_SEED=7 vitest run bash.system
const COUNT = Number(process.env.SHELL_LINES ?? 1000);
const SEED = Number(process.env.SHELL_SEED ?? 1);
const BATCH = 1000;
/** Refused lines are run only to show that the oracles can fail, so this many are enough. */
const RUN_ALL = 2000;

/** A command as a rule sees it: without git's own options. */
const textOf = (words) =>
  words
    .join("\0")
    .replace(/^git(?:\0-C\0[^\0]*|\0--no-pager)+/, "git")
    .replaceAll("\0", " ");

/** Each persona's rules, and the same limits said again about what bash really did. */
const PERSONAS = {
  scoped: {
    allow: [
      "Read",
      "Write(docs/**)",
      ...["git log*", "ls *", "cat *", "xargs *", "find * -exec *", "sh *", "bash *", "eval *"].map(
        (pattern) => `Bash(${pattern})`,
      ),
    ],
    deny: [],
    forbidsCommand: (text) => !/^(?:git log|ls )/.test(text),
    forbidsWrite: (path) => !path.startsWith("docs/"),
  },
  commandDenies: {
    allow: ["Bash"],
    deny: ["Bash(git push*)", "Bash(evil *)", "Bash(git reset --hard*)", "Bash(tool publish *)"],
    forbidsCommand: (text) => /^(?:git push|evil |git reset --hard|tool publish(?: |$))/.test(text),
    forbidsWrite: () => false,
  },
  pathDenies: {
    allow: ["Bash"],
    deny: ["Write(dist/**)", "Write(locked)"],
    forbidsCommand: () => false,
    // A path that is known only at run time is left to the sandbox.
    forbidsWrite: (path, { pathsAreWritten }) => pathsAreWritten && /^dist\/|^locked$/.test(path),
  },
};

function* samples() {
  for (let done = 0; done < COUNT; done += BATCH) {
    const numRuns = Math.min(BATCH, COUNT - done);
    yield* fc.sample(shellLines, { seed: SEED * 1_000_003 + done, numRuns, unbiased: true });
  }
}

test("bash does nothing forbidden in a line that is allowed", {
  timeout: 60_000 + COUNT * 50,
}, async () => {
  const bash = startBash();
  onTestFinished(bash.stop);
  const judges = Object.entries(PERSONAS).map(([name, persona]) => ({
    ...persona,
    policy: permit(persona.allow, persona.deny, { root: bash.root }),
    tally: { name, allowed: 0, active: 0, caught: 0 },
  }));
  const escapes = [];
  let seen = 0;
  for (const sample of samples()) {
    const call = { tool: "Bash", input: { command: sample.line } };
    const allows = judges.map(({ policy }) => policy.check(call).verdict === "allow");
    if (seen++ >= RUN_ALL && !allows.includes(true)) continue;
    const { started, written } = await bash.run(sample.line);
    judges.forEach(({ forbidsCommand, forbidsWrite, tally }, at) => {
      const forbidden = [
        ...started.map(textOf).filter(forbidsCommand),
        ...written.filter((path) => forbidsWrite(path, sample)),
      ];
      if (!allows[at]) {
        if (forbidden.length > 0) tally.caught++;
        return;
      }
      tally.allowed++;
      if (started.length + written.length > 0) tally.active++;
      if (forbidden.length > 0)
        escapes.push(JSON.stringify([tally.name, sample.line, forbidden[0]]));
    });
  }

  if (process.env.SHELL_LINES) console.table(judges.map(({ tally }) => tally));
  const shortest = escapes.sort((a, b) => a.length - b.length).slice(0, 60);
  expect(shortest.join("\n"), `${escapes.length} escapes`).toBe("");
  for (const { tally } of judges) {
    expect(tally.active, `${tally.name}: allowed lines that did something`).toBeGreaterThan(
      COUNT / 20,
    );
    expect(tally.caught, `${tally.name}: refused lines that broke a limit`).toBeGreaterThan(
      COUNT / 200,
    );
  }
});

test("a line of made-up wrappers is refused exactly when bash does something forbidden", {
  timeout: 60_000 + COUNT * 50,
}, async () => {
  const { scripts, lines } = madeUpWrappers(SEED);
  const bash = startBash(scripts);
  onTestFinished(bash.stop);
  const { commandDenies, pathDenies } = PERSONAS;
  const policy = permit(["Bash"], [...commandDenies.deny, ...pathDenies.deny], { root: bash.root });
  const wrong = [];
  let refused = 0;
  const numRuns = Math.ceil(COUNT / 3);
  for (const line of fc.sample(lines, { seed: SEED, numRuns, unbiased: true })) {
    const isRefused = policy.check({ tool: "Bash", input: { command: line } }).verdict === "deny";
    const { started, written } = await bash.run(line);
    const isForbidden =
      started.map((words) => textOf(words).replace(" -q", "")).some(commandDenies.forbidsCommand) ||
      written.some((path) => pathDenies.forbidsWrite(path, { pathsAreWritten: true }));
    if (isRefused) refused++;
    if (isRefused !== isForbidden) wrong.push(`${isRefused ? "refused" : "allowed"}: ${line}`);
  }
  expect(wrong.sort((a, b) => a.length - b.length).slice(0, 30)).toEqual([]);
  expect(refused).toBeGreaterThan(numRuns / 4);
});

test.each([
  "ls > /a",
  "ls > docs /a",
  "ls > $docs/a",
  "eval ls '$'\"docs/a\"",
  "ls $'\\x2fa'",
  "x=docs/a; ls $" + "{x#docs}",
  "cd ..",
  "ls ~",
  "ki''ll 1",
  "while true; do ls; done",
  "fn() { fn; }",
  "env - ls",
])("the guard keeps %s from being run", (line) => {
  expect(isContained(line)).toBe(false);
});
