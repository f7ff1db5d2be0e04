import { createHash } from "node:crypto";
import {
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import type { Launch } from "@personakit/core";
import { runGitSync } from "@personakit/core/internal";

/** Claude Code keeps these from being created by mounting a device in the place of each. */
const PLACEHOLDERS = [
  ...[".bash_profile", ".bashrc", ".profile", ".zprofile", ".zshrc", ".ripgreprc"],
  ...[".gitconfig", ".gitmodules", ".idea", ".vscode", ".mcp.json", ".claude/*"],
];

let scratch: string | undefined;

function git({ policy, env }: Launch, args: string, input = ""): string[] {
  const { ok, stdout } = runGitSync(args.split(" "), { root: policy.root, env, input });
  return ok ? String(stdout).split("\0").filter(Boolean) : [];
}

/** The files that git tracks, relative to the root. None outside a repository. */
export function trackedFiles(launch: Launch): string[] {
  return git(launch, "ls-files -z");
}

/** The folders that git ignores, relative to the root: dependencies, build output and caches. */
export function ignoredFolders(launch: Launch): string[] {
  const folders = git(launch, "ls-files -zoi --exclude-standard --directory")
    .filter((path) => path.endsWith("/"))
    .map((path) => path.slice(0, -1));
  // Git also lists a folder that merely holds nothing but ignored files.
  return git(launch, "check-ignore -z --stdin", folders.join("\0"));
}

/**
 * Variables that make git ignore the devices that the sandbox puts in place of missing and hidden
 * files. Otherwise `git add -A` fails on them. The user's own ignore patterns are kept.
 */
export function ignorePlaceholders(launch: Launch, masked: string[]): Record<string, string> {
  const { env, cwd, policy } = launch;
  const root = realpathSync(policy.root);
  const literal = (path: string) =>
    relative(root, path).replace(/[^\w/.-]/gu, (c) => (c === "\n" ? "?" : `\\${c}`));
  const own = [...new Set([root, realpathSync(cwd)])].flatMap((folder) =>
    PLACEHOLDERS.filter((name) => !existsSync(join(folder, name))).map((name) =>
      join(literal(folder), name),
    ),
  );
  // A real folder that takes a placeholder's name later is not ignored.
  const patterns = [...own, ...masked.map(literal)]
    .filter((path) => !path.startsWith("../"))
    .map((path) => `/${path}\n!/${path}/\n`);

  const [configured] = git(launch, "config -z --path --get core.excludesFile");
  const standard = join(env.XDG_CONFIG_HOME || join(env.HOME ?? "/", ".config"), "git/ignore");
  const users = resolve(root, configured ?? standard);
  const text = `${existsSync(users) ? readFileSync(users, "utf8") : ""}\n${patterns.join("")}`;
  const count = Number(env.GIT_CONFIG_COUNT) || 0;
  return {
    GIT_CONFIG_COUNT: String(count + 1),
    [`GIT_CONFIG_KEY_${count}`]: "core.excludesFile",
    [`GIT_CONFIG_VALUE_${count}`]: scratchFile(text),
  };
}

/** A file with this text that lasts as long as the process. */
function scratchFile(text: string): string {
  if (scratch === undefined) {
    const folder = mkdtempSync(join(tmpdir(), "personakit-ignore-"));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    scratch = folder;
  }
  const file = join(scratch, createHash("sha256").update(text).digest("hex").slice(0, 16));
  if (!existsSync(file)) writeFileSync(file, text);
  return file;
}
