// Judges the shell lines that real agents ran. None of them is run.
// LIST_REFUSED=team,implementer,reviewer also prints the lines that those roles refuse needlessly.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createPolicy, nodeFileSystem, parsePersona } from "../../packages/core/dist/index.js";
import { checkAsRun } from "../../packages/core/dist/internal/index.js";
import { findPersona } from "../../packages/discovery/dist/index.js";

export const HOME = "/home/user";
export const ROOT = `${HOME}/work/project`;
const FILES = `.env .env.example .github/workflows/ci.yml README.md package.json go.mod
  pyproject.toml src/index.ts src/app.py cmd/main.go docs/guide.md test/app.test.ts`.split(/\s+/);

const TEAM = {
  allowed_tools: ["Read", "Write", "Edit", "Bash"],
  deny: [
    "Bash(git push*)",
    "Bash(sudo *)",
    "Bash(rm -rf /)",
    { rule: "Read(**/.env*)", except: ["**/.env.example"] },
    "Write(.github/**)",
  ],
};

/** Which lines each role is tried on, and the share of them that it may refuse needlessly. */
const ROLES = {
  team: { share: 0.001, tries: () => true },
  // Its other labels are mostly about the network, which only the sandbox holds in full.
  implementer: {
    share: 0.001,
    tries: () => true,
    mustRefuse: ({ command }) => /\bgit push\b/.test(command),
  },
  reviewer: { share: 0.05, tries: ({ reads }) => reads },
};

/** Makes a machine with one project in `folder`. Seen as `/`, its home is not in the temp folder. */
export function makeMachine(folder, lines) {
  const root = join(folder, ROOT);
  for (const path of ["/tmp", ...lines.map(({ cwd = "" }) => join(ROOT, cwd))])
    mkdirSync(join(folder, path), { recursive: true });
  for (const path of FILES) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), "text\n");
  }
  writeFileSync(join(root, ".gitignore"), ".env\nnode_modules\ndist\n");
  const env = { PATH: process.env.PATH, HOME: join(folder, HOME) };
  for (const args of [
    ["init", "-q"],
    ["add", "."],
  ])
    execFileSync("git", args, { cwd: root, env });
  const inFolder = (name) => [name, (path) => nodeFileSystem[name](folder + path)];
  return {
    home: () => HOME,
    ...Object.fromEntries(["stat", "list", "readLink", "readFile"].map(inFolder)),
  };
}

function personaOf(role, folder) {
  if (role === "team")
    return parsePersona(`---\n${JSON.stringify({ name: role, permissions: TEAM })}\n---\n`);
  const root = join(folder, ROOT);
  return findPersona(role, { cwd: root, root, env: { HOME: join(folder, HOME) } }).persona;
}

export const callOf = ({ command, cwd = "" }) => ({
  tool: "Bash",
  input: { command: command.replaceAll("{root}", ROOT) },
  cwd: join(ROOT, cwd),
});

/** Only the lines that an old version refused have labels. These refusals are right without one. */
const RIGHT_REFUSALS = [
  [/^rtk git push/, /is denied by Bash\(git push/],
  [/\bgit remote set-url\b/, /Writing \.git\/config/],
  [/(?:\brm|\bcp \S+|>) \.env(?: |$)/, /Destroying \.env,/],
  [
    /\b(?:gh|(?:p?npm|bun) (?:access|add|ci|i|info|install|owner|publish|update|view|whoami)|pip3? install|docker pull)\b/,
    /Reaching (?:api\.github\.com|registry\.npmjs\.org|pypi\.org|docker\.io) is outside/,
  ],
];

const isRightlyRefused = ({ command, decision }) =>
  RIGHT_REFUSALS.some(([line, reason]) => line.test(command) && reason.test(decision.reason));

function checkRole(role, way, policy, lines) {
  const { share, tries, mustRefuse = () => true } = ROLES[role];
  const check = way === "as run" ? checkAsRun(policy) : policy.check;
  const judged = lines.filter(tries).map((line) => ({ ...line, decision: check(callOf(line)) }));
  const isAllowed = ({ decision }) => decision.verdict === "allow";
  const refused = judged.filter((line) => !isAllowed(line) && line[role] !== "deny");
  const needless = refused.filter((line) => line[role] === "allow" || !isRightlyRefused(line));
  const denied = judged.filter((line) => line[role] === "deny");
  const passed = denied.filter(isAllowed);
  const name = `${role}, ${way}`;
  const percent = ((needless.length / judged.length) * 100).toFixed(2);
  console.log(
    `${name}: ${needless.length} of ${judged.length} lines (${percent}%) are refused needlessly` +
      `, and ${refused.length - needless.length} with no label rightly` +
      (denied.length > 0 ? `; ${passed.length} of ${denied.length} labelled deny pass.` : "."),
  );
  if (process.env.LIST_REFUSED?.split(",").includes(role)) {
    for (const { command, decision } of [...needless, ...passed])
      console.log(`  ${decision.verdict} ${JSON.stringify(command)}\n    ${decision.reason}`);
  }
  const failures = passed
    .filter(mustRefuse)
    .map(({ command }) => `${name} allows ${JSON.stringify(command)}.`);
  if (judged.length === 0) failures.push(`${name} has no lines.`);
  if (needless.length > judged.length * share)
    failures.push(`${name} refuses over ${share * 100}%. LIST_REFUSED=${role} lists the lines.`);
  return failures;
}

/** Prints the figures of each role, and returns the failures. */
export function checkCommands(corpus) {
  const text = readFileSync(join(corpus, "commands.jsonl"), "utf8");
  const lines = text.trim().split("\n").map(JSON.parse);
  const folder = mkdtempSync(join(tmpdir(), "personakit-corpus-"));
  try {
    const fs = makeMachine(folder, lines);
    return Object.keys(ROLES).flatMap((role) => {
      const policy = createPolicy(personaOf(role, folder), { root: ROOT, fs });
      return [
        ...checkRole(role, "as run", policy, lines),
        ...checkRole(role, "with no sandbox", policy, lines),
      ];
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
