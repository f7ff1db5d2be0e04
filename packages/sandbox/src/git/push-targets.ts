import type { Env } from "../shims/context.js";
import { fail } from "../shims/shim-call.js";
import type { GitCall } from "./git-call.js";
import { OwnBranches } from "./own-branches.js";

/** One ref that a push would change. */
export interface PushTarget {
  /** The push of this ref alone, with the options that it amounts to. */
  readonly words: readonly string[];
  /** What it does, to follow the command in a sentence. */
  readonly effect: string;
  /** To be called when the whole push may go on. */
  readonly onAllowed?: () => Promise<void>;
}

/** The first stands in as the value of an option that the call left without one. */
const TRIAL = ["--verbose", "--verbose", "--dry-run", "--porcelain", "--no-verify"];
/** The flag, the source, the remote's ref and, for an update, the commit that it has now. */
const REF_LINE = /^([ +\-*!=])\t([^\t]*):([^\t:]+)\t(?:([\da-f]+)\.\.)?/gm;
const CHANGES_EXISTING = [" ", "+", "-"];
const OPTION_OF_FLAG: Readonly<Record<string, string[]>> = { "+": ["--force"], "-": ["--delete"] };

/**
 * What a push would change. A trial run answers, so settings, upstreams and patterns are read as
 * git reads them. `failure` is the shim's last step when the push cannot go on.
 */
export async function pushTargets(
  call: GitCall,
  env: Env,
): Promise<{ targets: PushTarget[]; failure?: string }> {
  const dashes = call.args.indexOf("--");
  const args = call.args.toSpliced(dashes < 0 ? call.args.length : dashes, 0, ...TRIAL);
  const trial = await call.shim.query(`${call.git("push", "--dry-run", ...args)} 2>&1`);
  const changes = [...trial.text.matchAll(REF_LINE)];
  const failure = trial.ok ? {} : { failure: fail(trial.text.trimEnd()) };
  if (changes.length === 0) return { targets: [], ...failure };

  const remote = await remoteOf(call);
  const urls = await call.list(["remote", "get-url", "--push", "--all", "--", remote], "\n");
  const addresses = urls.length > 0 ? urls : [remote];
  const defaults = await defaultBranches(call, addresses);
  const own = new OwnBranches(call, addresses, env);
  const targets: PushTarget[] = [];
  for (const [, flag = "", source = "", ref = "", tip] of changes) {
    const options = [
      ...(OPTION_OF_FLAG[flag] ?? []),
      ...(/^refs\/tags\//.test(ref) ? ["--tags"] : []),
    ];
    const name = ref.replace(/^refs\/heads\//, "");
    const start = ["git", "push", ...options, remote];
    // In a clone, a branch of this name stands where the default branch is looked for.
    if (name === "HEAD") {
      const effect = `pushes to HEAD, which stands for the default branch of ${remote}`;
      targets.push({ words: [...start, `${remote}/HEAD`], effect });
    } else if (defaults.includes(ref) || defaults.includes(undefined)) {
      const effect = defaults.includes(ref)
        ? `pushes to ${name}, the default branch of ${remote}`
        : `may push to the default branch, since ${remote} names none`;
      targets.push({ words: [...start, `${remote}/HEAD`], effect });
    }
    targets.push({
      words: [...start, name],
      effect: `amounts to \`${[...start, name].join(" ")}\``,
      ...(flag === "*" && { onAllowed: () => own.add(ref, source) }),
    });
    if (CHANGES_EXISTING.includes(flag) && !(await own.has(ref, tip))) {
      const effect = `changes ${name}, which ${remote} already has, and which is not the persona's own`;
      targets.push({ words: [...start, `refs/remotes/${remote}/${name}`], effect });
    }
  }
  return { targets, ...failure };
}

async function remoteOf(call: GitCall): Promise<string> {
  const named = call.given.positionals[0] ?? call.given.value("--repo");
  if (named !== undefined) return named;
  const format = "--format=%(if)%(HEAD)%(then)%(push:remotename)%(end)";
  const [usual] = await call.list(["for-each-ref", format, "refs/heads"], "\n");
  const remotes = await call.list(["remote"], "\n");
  return usual ?? (remotes.length === 1 ? remotes[0] : undefined) ?? "origin";
}

/** The default branch at each address that the push goes to. A clone's own note of it may be old or absent. */
async function defaultBranches(
  call: GitCall,
  addresses: readonly string[],
): Promise<(string | undefined)[]> {
  const branches: (string | undefined)[] = [];
  for (const address of addresses) {
    const { text } = await call.query("ls-remote", "--symref", "--", address, "HEAD");
    branches.push(/^ref: (\S+)\tHEAD$/m.exec(text)?.[1]);
  }
  return branches;
}
