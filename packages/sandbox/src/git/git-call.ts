import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { quoteWord } from "@personakit/core/internal";
import { type Output, quoteWords, type ShimCall } from "../shims/shim-call.js";
import { GitArguments, splitGitCall } from "./arguments.js";
import type { Repository } from "./repository.js";

/** They change how our own pathspecs are read, or which objects git sees. */
const NOT_FOR_QUERIES = /^(?:-p|--paginate|--\w+-pathspecs|--no-replace-objects)$/;

/**
 * A git command that is waiting in its shim. Questions about the repository are put to git there,
 * inside the sandbox, so they see what the command will see and run nothing outside.
 */
export class GitCall {
  readonly subcommand: string;
  readonly globals: readonly string[];
  readonly given: GitArguments;
  /** The subcommand's arguments, as they will be run. */
  args: readonly string[];
  /** Set by {@link locate}. `prefix` is the way from the top to the working folder. */
  place: Repository & { prefix: string } = { top: "", gitDir: "", commonDir: "", prefix: "" };
  readonly #original: readonly string[];
  readonly #scratch: string;
  #temporary: string | undefined;
  #redirects = "";

  constructor(
    readonly shim: ShimCall,
    scratch: string,
  ) {
    const { globals, subcommand, args } = splitGitCall(shim.words);
    this.subcommand = subcommand;
    this.globals = globals;
    this.args = this.#original = args;
    this.given = new GitArguments(subcommand, args);
    this.#scratch = scratch;
  }

  /** Shell text for the real git in this call's repository. */
  git(...args: readonly string[]): string {
    const globals = this.globals.filter((word) => !NOT_FOR_QUERIES.test(word));
    return `GIT_LITERAL_PATHSPECS=0 "$pk_git" ${quoteWords([...globals, ...args])}`;
  }

  query(...args: readonly string[]): Promise<Output> {
    return this.shim.query(this.git(...args));
  }

  /** The fields of a query that prints them with NULs or, given a separator, with that. */
  async list(args: readonly string[], separator = "\0"): Promise<string[]> {
    return (await this.query(...args)).text.split(separator).filter(Boolean);
  }

  /** The object that a name stands for, if any. */
  async resolve(name: string, type = "commit"): Promise<string | undefined> {
    const revision = name === "-" ? "@{-1}" : name;
    // All that follows `:/` is text to search for.
    const peeled = revision.startsWith(":/") ? revision : `${revision}^{${type}}`;
    const { ok, text } = await this.query("rev-parse", "-q", "--verify", peeled);
    return ok ? text.trim() : undefined;
  }

  /** Finds the call's repository. It is false outside of one. */
  async locate(): Promise<boolean> {
    const asked = ["--absolute-git-dir", "--git-common-dir", "--show-prefix", "--show-toplevel"];
    const { text } = await this.query("rev-parse", ...asked);
    const [gitDir = "", common = "", prefix = "", top = ""] = text.split("\n");
    this.place = { top, gitDir, prefix, commonDir: resolve(top || gitDir, prefix, common) };
    return gitDir !== "";
  }

  /** A path for the shim's own files, in a folder that goes when the shim ends. We never open it. */
  async temporary(name: string): Promise<string> {
    if (!this.#temporary) {
      this.#temporary = join(this.#scratch, randomUUID());
      const folder = quoteWord(this.#temporary);
      const remove = quoteWord(`command -p rm -rf ${folder}`);
      await this.shim.query(`command -p mkdir ${folder} && trap ${remove} EXIT`);
    }
    return join(this.#temporary, name);
  }

  /** Saves the command's input, or a `/dev/fd` stream, so that both we and the command can read it. */
  async saveInput(stream = "-"): Promise<string> {
    const descriptor = /\d+$/.exec(stream)?.[0] ?? "0";
    const file = await this.temporary(`input-${descriptor}`);
    await this.shim.run(`command -p cat <&${descriptor} >${quoteWord(file)}`);
    this.#redirects += ` ${descriptor}<${quoteWord(file)}`;
    return file;
  }

  /** Adds options after the given ones, and pathspecs after the given ones. */
  extend(options: readonly string[], pathspecs: readonly string[] = []): void {
    const paths = this.given.afterDashes;
    const before = paths ? this.args.slice(0, -paths.length - 1) : this.args;
    // `git stash push` takes a `--` after a path for another path.
    const dashes = paths || this.given.operands.length === 0 ? ["--"] : [];
    this.args = [...before, ...options, ...dashes, ...(paths ?? []), ...pathspecs];
  }

  /** Shell text that runs the command as a child of the shim. */
  command(globals = this.globals): string {
    // The shim's own copy keeps bytes that are not UTF-8.
    const rest =
      this.args === this.#original
        ? `"\${@:${this.globals.length + 1}}"`
        : quoteWords([this.subcommand, ...this.args]);
    return `pk_child ${quoteWords(globals)} ${rest}${this.#redirects}`;
  }

  /** The shim's last step. With nothing to change or clean up, the shim becomes git. */
  lastStep(): string {
    return this.#temporary || this.args !== this.#original ? `${this.command()}; exit` : "";
  }
}
