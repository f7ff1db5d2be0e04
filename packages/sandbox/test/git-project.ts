import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createPolicy } from "@personakit/core";
import { expect, onTestFinished } from "vitest";
import { makeProject, personaOf } from "../../core/test/project.js";
import { planSandbox } from "../src/index.js";

const IDENTITY = "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n";

/**
 * A repository with `files` in its first commit and a remote inside its `.git`, and a sandbox on it.
 * `setup` is a shell script that the user runs first.
 */
export function gitProject({ files = {}, setup = "", isolated = true, ...permissions }) {
  const inProject = Object.entries({ "a.txt": "a\n", ...files });
  const base = makeProject({
    files: {
      "home/.gitconfig": IDENTITY,
      ...Object.fromEntries(inProject.map(([path, text]) => [`project/${path}`, text])),
    },
  });
  const root = join(base, "project");
  const env = { HOME: join(base, "home"), PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
  const user = (script) =>
    execFileSync("bash", ["-ec", script], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
  user(`git init -q; git add -A; git commit -qm first
    git init -q --bare .git/remote; git remote add origin "$PWD/.git/remote"
    ${setup}`);
  const policy = createPolicy(
    personaOf({ permissions: { allowed_tools: ["*"], ...permissions } }),
    { root },
  );
  const launch = { policy, cwd: root, env, systemPrompt: () => "" };
  const plan = planSandbox(launch, { noSandbox: !isolated });
  expect(plan.isolated).toBe(isolated);
  const sandbox = plan.open();
  onTestFinished(() => sandbox.close());
  return {
    root,
    sandbox,
    user,
    read: (path) =>
      existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined,
    /** All that a git command could change, apart from new objects and fetched refs. */
    state: () =>
      user(`git rev-parse --symbolic-full-name HEAD; git for-each-ref refs/heads refs/stash
        git ls-files --stage; git status; git diff`),
    /** Runs a script, and gives its output and errors as `output`. */
    async run(script) {
      const result = await sandbox.run(["bash", "-ec", script]);
      return { ...result, output: result.stdout + result.stderr };
    },
    /** Runs a script that must succeed with nothing refused. */
    async pass(script) {
      const { status, output, stdout, blocks } = await this.run(script);
      const isRefused = blocks.some(({ decision }) => decision.verdict !== "allow");
      if (status !== 0 || isRefused) throw new Error(`${script} ended with ${status}:\n${output}`);
      return stdout;
    },
  };
}
