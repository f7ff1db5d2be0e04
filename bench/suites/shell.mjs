import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { checkCommand } from "cc-safety-net/api";
import { inProject, loadLines } from "../lines.mjs";
import { compare, perInput } from "../measure.mjs";
import { fixture, policyOf, temporaryProject } from "../setup.mjs";

const bash = (command) => ({ tool: "Bash", input: { command } });

/** So few lines leave the compiler no time to warm up. */
const FIRST_LINES = 400;

const PERSONAS = {
  "open shell with denies": {
    allow: ["Bash"],
    deny: [
      "Bash(git push --force*)",
      "Bash(git reset --hard*)",
      "Bash(rm -rf /*)",
      "Bash(sudo *)",
      { rule: "Read(**/.env*)", except: ["**/.env.example"] },
      "Write(.github/**)",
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

/** Notes the `lstat` calls of one pass, and times them with nothing in between. */
async function lookupsAlone(pass, lineCount) {
  const { lstatSync } = fs;
  const paths = [];
  fs.lstatSync = (path, options) => {
    paths.push(path);
    return lstatSync(path, options);
  };
  syncBuiltinESMExports();
  pass();
  fs.lstatSync = lstatSync;
  syncBuiltinESMExports();
  const { each } = await compare({ each: perInput(paths, isThere) }, { rounds: 3, warmUp: 1 });
  return { count: paths.length.toLocaleString("en-US"), time: (each * paths.length) / lineCount };
}

function isThere(path) {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export default async function shell() {
  // The peer reads its settings from the home folder and logs there.
  process.env.HOME = temporaryProject([]);
  const { source, ...loaded } = loadLines();
  const { root, lines } = inProject(loaded.lines, process.env.HOME);
  const peerName = "cc-safety-net";
  const rows = [];
  for (const [name, rules] of Object.entries(PERSONAS)) {
    const policy = policyOf(rules, { root });
    const samplers = (some, span) => ({
      ours: perInput(some, ({ command, cwd }) => policy.check({ ...bash(command), cwd }), span),
      peer: perInput(some, checkCommand, span),
    });
    if (rows.length === 0) {
      const once = (some) => compare(samplers(some, 0), { rounds: 1, warmUp: 0 });
      const [head, rest] = [lines.slice(0, FIRST_LINES), lines.slice(FIRST_LINES)];
      const start = await once(head);
      const later = rest.length > 0 ? await once(rest) : start;
      const mean = (who) => (start[who] * head.length + later[who] * rest.length) / lines.length;
      const whole = { ours: mean("ours"), peer: mean("peer") };
      rows.push(
        { name: `Shell decision, first pass, ${source}`, ...whole, peerName, faster: 10 },
        { name: `Shell decision, the first ${head.length} of them`, ...start, peerName },
        {
          name: "Floor of the first pass: unbash's parse alone",
          ours: Number(execFileSync(process.execPath, [fixture("parse-lines.mjs")])),
          peer: whole.peer,
          peerName,
        },
      );
    }
    // Long enough for the compiler to finish with our code, which one pass is not.
    const times = await compare(samplers(lines, 1500), { rounds: 3, warmUp: 1 });
    rows.push({ name: `Shell decision, ${name}, ${source}`, ...times, peerName, faster: 50 });
    const floor = await lookupsAlone(samplers(lines, 0).ours, lines.length);
    rows.push({
      name: `Floor of that: its ${floor.count} lstat calls alone`,
      ours: floor.time,
      peer: times.peer,
      peerName,
    });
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
