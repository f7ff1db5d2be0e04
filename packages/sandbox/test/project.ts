import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createPolicy, nodeFileSystem, parsePersona } from "@personakit/core";
import { onTestFinished } from "vitest";
import { planSandbox } from "../src/index.js";

/** A persona that develops, and has a deny of each kind. */
export const DEV = {
  permissions: {
    allowed_tools: ["Read", "Write", "Edit", "Bash"],
    deny: ["Read(**/.env*)", "Write(migrations/**)", "Bash(git push*)"],
  },
};

/** A persona that may run tests, and write nothing. */
export const TESTER = { permissions: { allowed_tools: ["Read", "Bash(sh *)"] } };

/**
 * A repository with these files committed, a home beside it, and an environment built from nothing.
 * `~/x` is in the home. All of it goes when the current test ends.
 */
export function createProject(files = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "pk-")));
  onTestFinished(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));
  const [root, home, tmp] = ["project", "home", "tmp"].map((name) => join(base, name));
  for (const folder of [root, home, tmp]) mkdirSync(folder);
  const env = { PATH: `/usr/bin:/bin:${dirname(process.execPath)}`, HOME: home, TMPDIR: tmp };
  const path = (name) => (name.startsWith("~/") ? join(home, name.slice(2)) : resolve(root, name));
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  /** Runs a line as the user, outside the sandbox. */
  const user = (line) => execFileSync("bash", ["-ec", line], { cwd: root, env, encoding: "utf8" });
  write(
    "~/.gitconfig",
    "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
  );
  for (const [name, text] of Object.entries({ "README.md": "Read me.\n", ...files }))
    write(name, text);
  user("git init -q && git add -A && git commit -qm first");

  function launch(keys) {
    const persona = parsePersona(`---\n${JSON.stringify({ name: "tested", ...keys })}\n---\n`);
    const fs = { ...nodeFileSystem, home: () => home, variable: (name) => env[name] };
    return { policy: createPolicy(persona, { root, fs }), systemPrompt: () => "", cwd: root, env };
  }

  return {
    ...{ base, root, home, tmp, env, path, write, user, launch },
    read: (name) => readFileSync(path(name), "utf8"),
    exists: (name) => existsSync(path(name)),
    /** A sandbox for a persona with these keys. `say` gives all that a line prints. */
    open(keys, options = {}, openOptions = {}) {
      const blocks = [];
      const onBlock = (block) => blocks.push(block);
      const sandbox = planSandbox(launch(keys), options).open({ onBlock, ...openOptions });
      onTestFinished(sandbox.close);
      const say = async (line) =>
        (await sandbox.run(`exec 2>&1\n${line}`).then((r) => r.stdout + r.stderr)).trim();
      return { ...sandbox, blocks, say };
    },
  };
}
