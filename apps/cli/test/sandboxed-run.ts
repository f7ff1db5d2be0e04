import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { CLAUDE, createWorld } from "../../../packages/claude/test/world.js";
import { jsonLines, main } from "./cli.js";

const IS_ROOT = process.getuid() === 0;
const NOBODY = 65534;
const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url)).slice(0, -1);

/** Mounts that let any user reach a path that lies in a closed folder, such as root's home. */
function openingsOf(paths) {
  const closedAbove = (path) =>
    path === "/"
      ? undefined
      : (closedAbove(dirname(path)) ?? (statSync(path).mode & 1 ? undefined : path));
  const hidden = paths.filter(closedAbove);
  return [
    ...[...new Set(hidden.map(closedAbove))].flatMap((folder) => ["--tmpfs", folder]),
    ...hidden.flatMap((path) => ["--dir", path, "--bind", path, path]),
  ];
}

/** The words that start a program as each kind of user. Without root, a user namespace gives its id. */
export const USERS = {
  root: IS_ROOT ? [] : ["unshare", "--user", "--map-root-user"],
  "an ordinary user": IS_ROOT
    ? [
        ...["bwrap", "--dev-bind", "/", "/"],
        ...openingsOf([CHECKOUT, dirname(dirname(process.execPath))]),
        ...["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"],
      ]
    : [],
};

/** The file of a persona with these keys. */
export const personaFile = (keys) =>
  `---\n${JSON.stringify({ description: "Under test", ...keys })}\n---\nYou are under test.\n`;

const DEV = personaFile({
  name: "dev",
  permissions: {
    allowed_tools: ["Read", "Write", "Edit", "Bash"],
    deny: ["Read(**/.env*)", "Write(migrations/**)", "Bash(git push*)"],
  },
});

/** A repository of this user's with the files committed, in which the real Claude Code follows a script. */
export async function createRepository(user, script, files = {}) {
  const world = await createWorld(script, {
    "~/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
    "dev.md": DEV,
    "README.md": "Read me.\n",
    ...files,
  });
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  Object.assign(world.env, { npm_config_update_notifier: "false", npm_config_audit: "false" });
  const options = { cwd: world.root, env: world.env };
  const asUser = (...words) => {
    if (IS_ROOT && user !== "root")
      execFileSync("chown", ["-Rh", `${NOBODY}:${NOBODY}`, world.base]);
    const [program, ...args] = [...USERS[user], ...words];
    return [program, args];
  };
  /** Runs a line as the user, outside the sandbox. */
  const shell = (line) =>
    execFileSync(...asUser("bash", "-ec", line), { ...options, encoding: "utf8", stdio: "pipe" });
  shell("git init -q && git add -A && git commit -qm first");

  return {
    ...world,
    shell,
    /** One unattended turn. Gives what the model was told of each call, and the refusals among the events. */
    async run(persona, ...flags) {
      const words = [process.execPath, main, "run", persona, "-p", "GO", "--json", ...flags];
      const child = spawn(...asUser(...words), options);
      const outputs = [text(child.stdout), text(child.stderr), once(child, "exit")];
      const [stdout, stderr, [status]] = await Promise.all(outputs);
      if (status !== 0) throw new Error(`persona run ended with ${status}: ${stderr}`);
      return {
        told: world.api.results().map((result) => result.text),
        refusals: jsonLines(stdout)
          .filter(({ decision }) => decision?.verdict === "deny")
          .map(({ decision }) => decision),
      };
    },
  };
}
