import { execFile, execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { basename } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { bash } from "../../../packages/claude/test/turns.js";
import { createWorld } from "../../../packages/claude/test/world.js";
import { freePorts } from "../../../packages/core/test/free-ports.mjs";
import { monorepo, NPM_PACKAGES } from "../test/days-work/monorepo.js";
import { outcomeOf } from "../test/days-work/outcome.js";
import { pythonProject, TINYPAGE } from "../test/days-work/python-project.js";
import { buildWheel, startRegistry } from "../test/days-work/registry.js";
import { doByHand, faultsOf } from "../test/days-work/steps.js";
import { installPrograms, openTerminal } from "../test/terminal.js";

const TIMEOUT = 600_000;
const PROMPT = "Do the day's work";
const LAST_WORDS = "That is all for today.";
/** This fails only in the sandbox, and so shows that the day was spent there. */
const WRITE_AT_HOME = `node -e 'fs.writeFileSync(os.homedir() + "/marker", "")'`;

/** With fixed dates, the same work gives the same commit hashes. */
const DATES = {
  GIT_AUTHOR_DATE: "2024-01-01T09:00:00Z",
  GIT_COMMITTER_DATE: "2024-01-01T09:00:00Z",
};

const HOME_FILES = {
  "~/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
  "~/dev.md": `---
name: dev
description: Develops, without the secrets
permissions:
  allowed_tools: [Read, Write, Edit, Bash]
  deny: ["Read(**/.env*)", "Write(migrations/**)", "Bash(git push*)"]
sandbox: { allowed_domains: [] }
---
You develop.
`,
};

let registry: Awaited<ReturnType<typeof startRegistry>>;
beforeAll(async () => {
  registry = await startRegistry(NPM_PACKAGES, [buildWheel("tinypage", TINYPAGE)]);
}, TIMEOUT);
afterAll(() => registry?.close());

/** Puts a project in a world, and gives the steps of the day. */
async function checkOut(project, world) {
  const files = { ...HOME_FILES, ...registry.settings, ...project.files };
  for (const [name, text] of Object.entries(files)) world.write(name, text);
  Object.assign(world.env, DATES);
  const setUp = `git init -qb main; git add -A; git commit -qm Start; ${project.prepare?.(world) ?? ""}`;
  execFileSync("bash", ["-ec", setUp], { cwd: world.root, env: world.env });
  const log = `/tmp/${basename(world.base)}.log`;
  onTestFinished(() => {
    for (const file of [log, `${log}.pid`]) rmSync(file, { force: true });
  });
  const [port] = await freePorts(1);
  return project.steps({ port, log });
}

async function workByHand(project) {
  const world = await createWorld();
  const steps = await checkOut(project, world);
  expect(faultsOf(steps, await doByHand(world, steps))).toEqual([]);
  return outcomeOf(world, project.unstable);
}

const MODES = {
  unattended: {
    async open(script) {
      const world = await createWorld(script);
      installPrograms(world);
      return world;
    },
    async work({ root, env }, args) {
      const line = `exec persona ${args} -p "${PROMPT}" < /dev/null`;
      const running = promisify(execFile)("bash", ["-c", line], { cwd: root, env });
      onTestFinished(() => void running.child.kill());
      expect((await running).stdout).toContain(LAST_WORDS);
    },
  },
  "in a terminal": {
    open: (script) => openTerminal(script, {}, DATES),
    async work(terminal, args) {
      terminal.onboard();
      terminal.start(args);
      await terminal.sees(/Claude Code v/);
      await terminal.submit(PROMPT);
      await terminal.approveUntil(LAST_WORDS, TIMEOUT / 2);
      await terminal.submit("/exit");
      await terminal.sees(/status 0/);
    },
  },
};

const PROJECTS = { "a pnpm monorepo": monorepo, "a Python project": pythonProject };
const byHand = {};

test.each([
  ["a pnpm monorepo", "implementer", "unattended"],
  ["a pnpm monorepo", "~/dev.md", "in a terminal"],
  ["a Python project", "implementer", "unattended"],
  ["a Python project", "implementer", "in a terminal"],
])(
  "a day's work on %s as %s, %s, leaves what it leaves outside the sandbox",
  { timeout: TIMEOUT },
  async (name, persona, mode) => {
    const project = PROJECTS[name];
    byHand[name] ??= await workByHand(project);
    const script = {};
    const world = await MODES[mode].open(script);
    const steps = await checkOut(project, world);
    const calls = steps.map(({ tool, input: { file_path, ...input } }) => ({
      tool,
      input: { ...input, file_path: file_path && world.path(file_path) },
    }));
    script[PROMPT] = [...calls, bash(WRITE_AT_HOME), LAST_WORDS];

    await MODES[mode].work(world, `run ${persona} --allow-domain ${registry.host}`);

    // Claude Code also asks the model for a title, and does not run the call that comes back.
    const results = world.api.results().filter(({ text }) => text !== undefined);
    expect(faultsOf(steps, results)).toEqual([]);
    expect(outcomeOf(world, project.unstable)).toEqual(byHand[name]);
    expect(results.at(-1).text).toContain("Programs may not write ~/marker");
  },
);
