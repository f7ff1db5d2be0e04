import { spawn } from "node:child_process";
import { PersonaError } from "@personakit/core";

// No program is run on our behalf, and no setting of the user's hides a change.
const SETTINGS = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "core.ignoreStat=false",
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "checkout.workers=0",
].flatMap((setting) => ["-c", setting]);

/** Where git runs. With `gitDir`, `cwd` is the work tree and a `.git` in it is never opened. */
export interface GitPlace {
  readonly cwd: string;
  readonly gitDir?: string;
  readonly index?: string;
  readonly signal?: AbortSignal | undefined;
}

/** Runs git. Input and output hold one character a byte, because a file name need not be UTF-8. */
export function git(place: GitPlace, args: readonly string[], input?: string): Promise<string> {
  const { cwd, gitDir, index, signal } = place;
  signal?.throwIfAborted();
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith("GIT_"))),
    LC_ALL: "C",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_DIR: gitDir,
    GIT_WORK_TREE: gitDir && cwd,
    GIT_INDEX_FILE: index,
  };
  return new Promise((resolve, reject) => {
    const child = spawn("git", [...SETTINGS, ...args], { cwd, env, signal });
    const output: Buffer[] = [];
    let problem = "";
    child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => (problem += chunk));
    child.on("error", (error) => (problem += `${error.message}. Is git installed?`));
    // A git that stops reading says why in its exit status.
    child.stdin.on("error", () => {}).end(input, "latin1");
    child.on("close", (status) => {
      if (status === 0) resolve(Buffer.concat(output).toString("latin1"));
      else if (signal?.aborted) reject(signal.reason);
      else reject(PersonaError.of("workspace-git", `git ${args[0]} failed: ${problem.trim()}`));
    });
  });
}

/** Text as {@link git} holds it. */
export const toBytes = (text: string): string => Buffer.from(text).toString("latin1");

/** The text in some output of {@link git}. */
export const toText = (bytes: string): string => Buffer.from(bytes, "latin1").toString();

/** The entries of a `-z` listing. */
export const entries = (listing: string): string[] => listing.split("\0").slice(0, -1);
