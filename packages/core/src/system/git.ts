import { delimiter } from "node:path";
import { childProcess, findProgram, type ProgramSearch, splitPath } from "./programs.js";

/** Where and how git runs. */
export interface GitOptions extends ProgramSearch {
  /** Defaults to `root`. */
  readonly cwd?: string | undefined;
  /** A repository that the caller wrote. `cwd` is then the work tree, and its `.git` is not opened. */
  readonly gitDir?: string | undefined;
  readonly index?: string | undefined;
  /** Settings as `key=value`. */
  readonly config?: readonly string[];
  readonly input?: Uint8Array | string | undefined;
}

/** How git ended. A git that could not start is a failure too. */
export interface GitResult {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

const NO_CODE = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "safe.bareRepository=explicit",
];

/** No setting turns off all filters and diff drivers, so only commands that use none may run. */
const QUERY =
  /^(?:--exec-path|branch|cat-file|check-ignore|config|for-each-ref|ls-files|ls-tree|merge-base|remote|rev-parse)$/;
const USES_DRIVERS = /^-[a-z]*m|^--(?:modified|filters|textconv)/;

/** Other `GIT_` variables choose another repository or name programs. */
const isInherited = (name: string) => !name.startsWith("GIT_") || name.startsWith("GIT_CONFIG_");

const NO_GIT: GitResult = {
  ok: false,
  stdout: Buffer.alloc(0),
  stderr: "PATH has no git outside the project. Is git installed?",
};

function prepare(args: readonly string[], options: GitOptions) {
  const { root, cwd = root, gitDir, index, config = [] } = options;
  if (!gitDir && (!QUERY.test(args[0] ?? "") || args.some((arg) => USES_DRIVERS.test(arg)))) {
    throw new Error(`git ${args.join(" ")} could run the repository's programs. Give a gitDir.`);
  }
  const env = {
    ...Object.fromEntries(Object.entries(options.env).filter(([name]) => isInherited(name))),
    PATH: splitPath(options).own.join(delimiter),
    LC_ALL: "C",
    // A partial clone fetches missing objects, through programs that its config names.
    GIT_ALLOW_PROTOCOL: "",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_DIR: gitDir,
    GIT_WORK_TREE: gitDir && cwd,
    GIT_INDEX_FILE: index,
  };
  return {
    program: findProgram("git", options),
    argv: [...[...config, ...NO_CODE].flatMap((setting) => ["-c", setting]), ...args],
    common: { cwd, env, encoding: "buffer", maxBuffer: Number.POSITIVE_INFINITY } as const,
  };
}

/**
 * Runs the user's git, and no program that the project supplies or its repository's config names.
 *
 * @throws Error for a command that could run such a program, unless the repository is `gitDir`.
 */
export function runGit(
  args: readonly string[],
  options: GitOptions & { readonly signal?: AbortSignal | undefined },
): Promise<GitResult> {
  const { program, argv, common } = prepare(args, options);
  if (!program) return Promise.resolve(NO_GIT);
  const { signal, input } = options;
  return new Promise((resolve) => {
    const child = childProcess().execFile(
      program,
      argv,
      { ...common, signal },
      (error, stdout, said) => {
        const result = { ok: !error, stdout, stderr: String(said) || (error?.message ?? "") };
        // Ctrl-C reaches git too. Work that has no way to be stopped, such as saving, must finish.
        const isCutShort = error?.signal === "SIGINT" && !signal;
        // An abort is reported before git has ended, and the caller may go on to remove its files.
        void closed.then(() => resolve(isCutShort ? runGit(args, options) : result));
      },
    );
    const closed = new Promise((done) => child.once("close", done));
    // A git that stops reading says why in its exit status.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** {@link runGit}, blocking. `timeout` is in milliseconds. */
export function runGitSync(
  args: readonly string[],
  options: GitOptions & { readonly timeout?: number },
): GitResult {
  const { program, argv, common } = prepare(args, options);
  if (!program) return NO_GIT;
  const input = Buffer.from(options.input ?? "");
  const ended = childProcess().spawnSync(program, argv, {
    ...common,
    input,
    timeout: options.timeout,
  });
  const stderr = ended.error?.message ?? String(ended.stderr);
  return { ok: ended.status === 0, stdout: ended.stdout ?? NO_GIT.stdout, stderr };
}
