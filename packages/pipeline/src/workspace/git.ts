import { PersonaError } from "@personakit/core";
import { runGit } from "@personakit/core/internal";

// No setting of the user's may hide a change.
const SETTINGS = [
  "core.ignoreStat=false",
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "checkout.workers=0",
];

/** Where git runs. With `gitDir`, `cwd` is the work tree and a `.git` in it is never opened. */
export interface GitPlace {
  readonly root: string;
  readonly cwd: string;
  readonly gitDir?: string;
  readonly index?: string;
  /** More settings, as `key=value`. */
  readonly config?: readonly string[];
  readonly signal?: AbortSignal | undefined;
}

/** Runs git. Input and output hold one character a byte, because a file name need not be UTF-8. */
export async function git(place: GitPlace, args: readonly string[], bytes = ""): Promise<string> {
  return (await gitOutput(place, args, bytes)).toString("latin1");
}

/** {@link git}, for output that may be too long for a string. */
export async function gitOutput(
  place: GitPlace,
  args: readonly string[],
  bytes = "",
): Promise<Buffer> {
  place.signal?.throwIfAborted();
  const input = Buffer.from(bytes, "latin1");
  const ended = await runGit(args, {
    ...place,
    env: process.env,
    config: [...SETTINGS, ...(place.config ?? [])],
    input,
  });
  if (ended.ok) return ended.stdout;
  place.signal?.throwIfAborted();
  throw PersonaError.of("workspace-git", `git ${args[0]} failed: ${ended.stderr.trim()}`);
}

/** Text as {@link git} holds it. */
export const toBytes = (text: string): string => Buffer.from(text).toString("latin1");

/** The text in some output of {@link git}. */
export const toText = (bytes: string): string => Buffer.from(bytes, "latin1").toString();

/** The entries of a `-z` listing. */
export const entries = (listing: string): string[] => listing.split("\0").slice(0, -1);
