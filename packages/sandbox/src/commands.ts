import { join } from "node:path";
import type { Launch } from "@personakit/core";
import { type Block, withAuthorsReason } from "./block.js";
import { forgeCliVariables } from "./env/forge-cli-variables.js";
import { passedVariables, withholdSecrets } from "./env/secret-variables.js";
import { explainOutput } from "./explain-output.js";
import { pnpmVariables } from "./files/pnpm-store.js";
import { isTwinName } from "./files/stand-ins.js";
import { planWorktreeRemoval } from "./files/worktree-removal.js";
import { gitLoginVariables } from "./git/git-login.js";
import type { Command, Isolation, IsolationContext, Wrapped } from "./isolation.js";
import type { Mount } from "./mount.js";
import type { Shims } from "./shims/context.js";
import { createShims } from "./shims/create-shims.js";

const SCRATCH = "scratch";

/** A command that is ready to start. */
export interface Prepared extends Omit<Wrapped, "finish"> {
  /** To be called once it has ended, with the end of what it printed. Resolves to what was blocked. */
  finish(output: string, failed: boolean): Promise<Block[]>;
}

/** What the commands of one run share. */
export interface CommandsOptions extends Omit<IsolationContext, "report"> {
  readonly launch: Launch;
  readonly bash: string;
  readonly isolated: boolean;
  startIsolation(context: IsolationContext): Promise<Isolation>;
  onBlock(block: Block): void;
}

/** Prepares each command of a run: its environment, its shims and its isolation. Nothing starts before the first. */
export class Commands {
  readonly #options: CommandsOptions;
  readonly #passes: (name: string) => boolean;
  readonly #expected: string[] = [];
  #started: Promise<{ isolation: Isolation; shims: Shims; mounts: Mount[] }> | undefined;
  #isolation: Promise<Isolation> | undefined;
  #blocks = new Map<string, Block>();
  /** The ask rule of the line that was decided last. That line runs only after a yes. */
  approved: { readonly rule: string; readonly line: string } | undefined;

  constructor(options: CommandsOptions) {
    this.#options = options;
    this.#passes = passedVariables(options.launch);
  }

  /** Notes that a file tool may write this path. */
  expect(path: string): void {
    if (this.#isolation) this.#expected.push(path);
  }

  async prepare(given: Command, unapproved = false): Promise<Prepared> {
    const { launch, policy, files, folder, temp, network, bash, isolated, borrowed } =
      this.#options;
    const { isolation, shims, mounts } = await this.start();
    this.#passOnExpected(isolation);
    const { env: kept, withheld } = withholdSecrets(given.env, this.#passes);
    const text = given.argv.join(" ");
    const own = isolated && {
      ...pnpmVariables(text, files, kept),
      ...gitLoginVariables(launch, kept),
      ...forgeCliVariables(launch, kept, join(folder.path, SCRATCH)),
      // A host ends what has this mark after each turn, and the sandbox may outlast that.
      PERSONAKIT_RUN: undefined,
      SSH_AUTH_SOCK: this.#passes("SSH_AUTH_SOCK") ? kept.SSH_AUTH_SOCK : undefined,
      ...policy.persona.sandbox?.env?.set,
    };
    const shell = kept.SHELL?.startsWith(folder.path) && { SHELL: bash };
    const approved = unapproved ? undefined : this.approved;
    const shimmed = await shims.prepare(
      text,
      { ...kept, ...borrowed?.redirect(kept), ...shell, ...own },
      approved?.rule,
      approved?.line,
    );
    if (isolated) temp.bringIn(text, policy);
    const wrapped = await isolation.wrap({
      ...given,
      env: shimmed.env,
      mounts: [...mounts, ...shimmed.mounts, ...given.mounts],
    });
    return {
      ...wrapped,
      finish: async (output, failed) => {
        this.#passOnExpected(isolation);
        await wrapped.finish();
        await shims.finish();
        if (wrapped.lostMountPoint?.(output)) return [];
        const hides = isolated ? (path: string) => isolation.hides(path) : undefined;
        explainOutput(output, failed, {
          files,
          network,
          cwd: given.cwd,
          withheld,
          hides,
          borrowed,
        }).forEach(this.#report);
        const blocks = [...this.#blocks.values()];
        this.#blocks = new Map();
        return blocks;
      },
    };
  }

  /** Starts the isolation, if it has not started. */
  start(): Promise<{ isolation: Isolation; shims: Shims; mounts: Mount[] }> {
    this.#started ??= this.#start();
    return this.#started;
  }

  async close(): Promise<void> {
    const isolation = await this.#isolation?.catch(() => undefined);
    if (isolation) this.#passOnExpected(isolation);
    await isolation?.close();
  }

  async #start() {
    const { launch, policy, files, folder, env, bash, isolated } = this.#options;
    this.#isolation = this.#options.startIsolation({ ...this.#options, report: this.#report });
    const isolation = await this.#isolation;
    const [programs, scratch] = [folder.subfolder("shims"), folder.subfolder(SCRATCH)];
    const pathsOf = (key: "hiddenBy" | "lockedBy") =>
      [...files.marks.values()].flatMap((mark) => (mark[key] ? mark.path : []));
    const twins = new Map<string, boolean>();
    const isShown = (path: string): boolean => {
      if (!isTwinName(path, policy)) return false;
      if (!twins.has(path)) twins.set(path, files.repository.tracked([path]).has(path));
      return twins.get(path) === true;
    };
    const shims = await createShims({
      policy,
      env,
      forgeToken: launch.gitLogin && env[launch.gitLogin.variable],
      bash,
      isolated,
      folder: programs,
      scratch,
      listen: (onConnection) => isolation.listen(onConnection),
      whyLocked: (path) =>
        isolated
          ? isolation.hides(path)
            ? files.whyHidden(path)
            : files.whyLocked(path)
          : undefined,
      whyHidden: (path) => (isShown(path) ? undefined : files.whyHidden(path)),
      hiddenGlobs: files.rules.hiddenGlobs(),
      existing() {
        if (!isolated) files.refresh();
        return {
          hidden: pathsOf("hiddenBy").filter((path) => !isShown(path)),
          locked: isolated ? pathsOf("lockedBy") : [],
        };
      },
      worktreeOf: (path) => files.worktreeOf(path),
      planRemoval: (top) => planWorktreeRemoval(files, top),
      report: this.#report,
    });
    const mounts: Mount[] = [
      { path: programs, kind: "read-only" },
      { path: scratch, kind: "writable" },
    ];
    return { isolation, shims, mounts };
  }

  #passOnExpected(isolation: Isolation): void {
    for (const path of this.#expected.splice(0)) isolation.expect(path);
  }

  readonly #report = (block: Block): void => {
    // A program may try the same thing many times, and its message may name what a sweep found.
    const key = JSON.stringify(block.call);
    if (this.#blocks.has(key)) return;
    const told = withAuthorsReason(block, this.#options.launch.policy.persona);
    this.#blocks.set(key, told);
    this.#options.onBlock(told);
  };
}
