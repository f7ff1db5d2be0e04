import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { checkCommand } from "cc-safety-net/api";
import { compare, perInput } from "../measure.mjs";
import { policyOf, temporaryProject } from "../setup.mjs";

const bash = (command) => ({ tool: "Bash", input: { command } });

const ORDINARY = readFileSync(
  new URL("../../packages/core/test/ordinary-lines.txt", import.meta.url),
  "utf8",
)
  .split("\n")
  .filter((line) => !/^(?:$|# [LT]|\[[a-z])/.test(line))
  .map((line) => line.replaceAll("⏎", "\n"));

const PERSONAS = {
  "open shell with denies": {
    allow: ["Bash"],
    deny: [
      "Bash(git push --force*)",
      "Bash(git reset --hard*)",
      "Bash(rm -rf /*)",
      "Bash(sudo *)",
      "Write(*.env)",
    ],
  },
  "scoped allows": {
    allow: [
      "Write",
      ...["git", "npm", "go", "cargo", "ls", "cat", "rg", "grep", "find", "sed"].map(
        (name) => `Bash(${name} *)`,
      ),
    ],
    deny: ["Bash(git push*)"],
  },
};

// Each grows a line to about `size` characters.
const LARGE = {
  "one long argument": (size) => `git commit -m '${"word ".repeat(size / 5)}'`,
  "many arguments": (size) => `git add ${"src/a.ts ".repeat(size / 9)}`,
  "many commands": (size) => "git log -1 | head; ".repeat(size / 19),
  "90 nested substitutions": (size) =>
    `${`git log ${"a".repeat(size / 90 - 12)} "$(`.repeat(90)}ls${')"'.repeat(90)}`,
  "a star-heavy rule": (size) => `git log ${"a".repeat(size)}`,
};

export default async function shell() {
  const root = temporaryProject([
    "src/a.ts",
    "src/b.ts",
    "docs/a.md",
    "notes.txt",
    ".env",
    ".git/config",
  ]);
  // The peer reads its settings from the home folder and logs there.
  process.env.HOME = temporaryProject([]);
  const rows = [];
  for (const [name, rules] of Object.entries(PERSONAS)) {
    const policy = policyOf(rules, { root });
    const samplers = (span) => ({
      ours: perInput(ORDINARY.map(bash), (call) => policy.check(call), span),
      peer: perInput(ORDINARY, (command) => checkCommand({ command, cwd: root }), span),
    });
    const peerName = "cc-safety-net";
    if (rows.length === 0) {
      const cold = await compare(samplers(0), { rounds: 1, warmUp: 0 });
      rows.push({ name: "Shell decision, first pass in a new process", ...cold, peerName });
    }
    // About one pass of the peer's, so that the compiler has as long for each.
    const times = await compare(samplers(400), { rounds: 9, warmUp: 10 });
    rows.push({ name: `Shell decision, ${name}`, ...times, peerName, faster: 50 });
  }

  const policy = policyOf(
    { allow: ["Bash"], deny: [`Bash(${"*a".repeat(40)}*b*c)`, "Bash(git push*)"] },
    { root },
  );
  for (const [name, grow] of Object.entries(LARGE)) {
    const [large, small] = [bash(grow(1_000_000)), bash(grow(100_000))];
    assert.ok(policy.check(large).rule);
    const decide = (call) => perInput([call], (input) => policy.check(input));
    const times = await compare(
      { ours: decide(large), peer: decide(small) },
      { rounds: 5, warmUp: 1 },
    );
    rows.push({ name: `1 MB line, ${name}`, ...times, peerName: "100 KB", atMost: 20 });
  }
  return rows;
}
