import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Launch, PersonaError } from "@personakit/core";
import { findProgram } from "@personakit/core/internal";
import { git } from "./git.js";
import { withoutLogins } from "./saved-settings.js";

/**
 * Clones `URL` or `URL#BRANCH` into `root`, with this machine's login for git, and returns the
 * commit. A relative path starts at `from`.
 */
export async function cloneInto(
  root: string,
  address: string,
  { from, env, signal }: { from: string; env: Launch["env"]; signal: AbortSignal },
): Promise<string> {
  const [url = "", branch] = address.split("#");
  const args = [
    "-c",
    "core.hooksPath=/dev/null",
    "clone",
    "-q",
    "--no-local",
    ...(branch ? [`--branch=${branch}`] : []),
    "--",
    url,
    root,
  ];
  // The address may be a model's text, and other protocols run programs.
  const rules = { GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file", GIT_TERMINAL_PROMPT: "0" };
  try {
    if (withoutLogins(url) !== url)
      throw new Error("Its address holds a login. Give that to git's credential helper instead.");
    const program = findProgram("git", { root: from, env });
    if (!program) throw new Error("PATH has no git outside the project.");
    await promisify(execFile)(program, args, { cwd: from, env: { ...env, ...rules }, signal });
    return (await git({ root, cwd: root }, ["rev-parse", "--verify", "HEAD"])).trim();
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    throw PersonaError.of(
      "no-repository",
      `${withoutLogins(address)} cannot be cloned. ${(stderr || message).trim()}`,
    );
  }
}

/** Moves a fresh clone to the commit that another machine found there. */
export async function moveClone(root: string, commit: string): Promise<void> {
  await git({ root, cwd: root, gitDir: join(root, ".git") }, [
    "reset",
    "-q",
    "--hard",
    commit,
    "--",
  ]);
}
