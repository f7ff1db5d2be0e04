import { posix } from "node:path";
import { type EntryKind, type FileSystem, resolveLinks } from "../../file-system.js";
import { isInside } from "../../paths/project.js";
import { hostOf } from "../../persona/rules/domain.js";
import {
  type Does,
  type FileDetails,
  FOUND,
  type FoundFiles,
  type Input,
  type RunDetails,
} from "../programs/program.js";
import { fillUnknown, isKnown, Trust, trustOf, unknown, type Word } from "../words.js";
import { entriesOf } from "./assignments.js";
import { asPosixReads, mayBePosix, mayBeZsh } from "./dialects.js";
import type { ShellCommand, ShellHost } from "./effects.js";
import { hasOnlyPlainPaths } from "./found-names.js";
import {
  ANY_OUTPUT,
  type Context,
  changed,
  deeper,
  FOUND_RELATIVE,
  type Line,
  type Outcome,
  REST_OF_SCRIPT,
  shared,
  UNKNOWN_FOLDER,
} from "./line.js";
import { guessCommands } from "./unknown-wrappers.js";

/** Walks a command that another one runs. */
export type RunWords = (
  words: readonly Word[],
  variables: readonly Word[],
  context: Context,
) => Outcome;

/** An option or a setting of these overrides the port of a URL. */
const PORT_BY_OPTION = /^(?:ssh|scp|sftp|rsync|ftp)$/;

/** Keeps the work linear. After more, any folder may be gone. */
const MAX_REMOVALS = 64;

/** Turns what the table says about one call into effects of the line. */
export class CallRecorder implements Does {
  /** It touches a file or host, so it is not glue. */
  touches = false;
  found: readonly FoundFiles[] | undefined;
  /** The `IFS` that is set for this command alone. */
  separators: Word | undefined;
  /** The outcome of the last command or script that it ran. */
  ran: Outcome | undefined;

  constructor(
    readonly line: Line,
    readonly command: ShellCommand,
    public context: Context,
    readonly runWords: RunWords,
  ) {}

  get input(): Input | undefined {
    return this.context.input;
  }

  get fs(): FileSystem {
    return this.line.state.project.fs;
  }

  resolve(path: Word): string | undefined {
    const absolute = this.line.resolve(path, this.context.cwd);
    return absolute && posix.resolve(absolute);
  }

  variable(name: string): Word | undefined {
    for (let at: ShellCommand | undefined = this.command; at; at = at.runner) {
      const setting = at.variables.findLast((each) => each.startsWith(`${name}=`));
      if (setting) return setting.slice(name.length + 1);
    }
    const { variables } = this.line.state;
    return variables.isAssigned(name) ? unknown(Trust.wild) : this.fs.variable?.(name) || undefined;
  }

  kindOf(path: Word): EntryKind | undefined {
    const absolute = this.line.resolve(path, this.context.cwd);
    if (absolute === undefined) return undefined;
    const { madeFolders } = this.line;
    if (madeFolders.size > 0 && madeFolders.has(posix.resolve(absolute))) return "directory";
    return this.fs.stat(resolveLinks(this.fs, absolute, this.line.state.project.realRoot))?.kind;
  }

  mayBeGone(path: Word): boolean {
    const { removals } = this.line;
    if (removals.length === 0) return false;
    if (removals.length > MAX_REMOVALS) return true;
    const folder = `${this.resolve(path)}/`;
    return removals.some(({ cwd = "/", path: gone }) =>
      folder.startsWith(`${posix.resolve(cwd, gone)}/`),
    );
  }

  /** Whether a folder is known to lie inside the project. */
  isInProject(folder: Word): boolean {
    const absolute = this.line.resolve(folder, this.context.cwd);
    return absolute !== undefined && this.line.state.project.locate(absolute).real.every(isInside);
  }

  reads(path: Word, details?: FileDetails): void {
    if (path !== "-") this.#use("read", path, details);
  }

  lists(path: Word): void {
    this.#use("list", path);
  }

  writes(path: Word, details?: FileDetails): void {
    this.#use("write", path, details);
  }

  links(path: Word, target: Word): void {
    const link = this.resolve(path);
    if (link === undefined || !isKnown(target)) return;
    this.line.links.push({
      path: link,
      target: target.startsWith("/") ? target : `${posix.dirname(link)}/${target}`,
    });
  }

  reaches(url: Word, port?: Word): void {
    this.touches = true;
    if (!this.context.remote) this.line.effects.hosts.push(this.#hostIn(url, port));
  }

  /** Records how to find the hosts that a call reaches without naming them. */
  mayReach(find: () => readonly Word[]): void {
    if (!this.context.remote)
      this.line.effects.unnamedHosts.push(() => find().map((url) => this.#hostIn(url)));
  }

  #hostIn(url: Word, port?: Word): ShellHost {
    const { source, calls } = this.command;
    const program = calls[0]?.name ?? "";
    // curl has no `host:path` form: to it, `a:b@c` is a login at c.
    const full = program === "curl" && !url.includes("://") ? `http://${url}` : url;
    const isUrl = full.includes("://");
    const address = isUrl ? full : full.replace(/^([^/:[]*):(?!\d+(?:\/|$)).*/s, "$1");
    const authority = /^(?:[^/]*:\/\/)?[^/?#]*/.exec(address)?.[0] ?? "";
    // Programs differ on where the host ends in an address with a backslash.
    const host = isKnown(authority) && !authority.includes("\\") ? hostOf(authority) : undefined;
    // To most programs, the digits after `host:` are a path.
    const showsPort = isUrl ? !PORT_BY_OPTION.test(program) : program === "wget";
    const withPort =
      port === undefined ? showsPort && authority : /^\d+$/.test(port) && `${host}:${port}`;
    return { source, host, url: withPort || undefined };
  }

  runs(words: readonly Word[], details: RunDetails = {}): void {
    if (words.length === 0) return;
    const context = this.#inner(details, "command");
    const relative = context.found?.every((files) => files.relative);
    const given = relative ? words.map((word) => word.replaceAll(FOUND, FOUND_RELATIVE)) : words;
    this.ran = this.runWords(given, details.variables ?? [], context);
  }

  mayRun(args: readonly Word[]): void {
    guessCommands(args, this);
  }

  runsScript(text: Word, details: RunDetails = {}): void {
    const context = changed(this.#inner(details, "script"), {
      input: this.input?.script === text ? REST_OF_SCRIPT : shared(this.input),
      posix: mayBePosix(this.command.calls[0]?.name ?? "", this.context.posix === true),
    });
    const script = text.replaceAll(unknown(Trust.number), "0");
    if (details.guess) {
      this.#guessScript(script, context);
      return;
    }
    if (isKnown(script) || this.#holdsFoundPaths(script)) {
      this.ran = this.line.runScript(script, context);
      if (context.posix) this.#runsAsPosix(script, context, this.ran);
      return;
    }
    this.runsUnknown("a script that is known only at run time");
    // Its known parts still meet the denies, if they parse without the rest.
    try {
      this.line.runScript(fillUnknown(script, "$_"), changed(context, { guess: true }));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    this.ran = {
      ok: [context.cwd, UNKNOWN_FOLDER],
      failed: [context.cwd, UNKNOWN_FOLDER],
      output: { trust: Trust.wild },
    };
  }

  #holdsFoundPaths(script: Word): boolean {
    const { line, context, command } = this;
    const words = command.runner?.words ?? [];
    const [runner] = words;
    const files = runner === "find" ? context.found : runner === "xargs" && this.input?.among;
    if (!files || !words.every(isKnown)) return false;
    if (context.remote || !hasOnlyPlainPaths(script, files, line, context)) return false;
    line.trustsNames ??= command.source;
    return true;
  }

  /** Text that cannot be read as a line was most likely never one. */
  #guessScript(script: Word, context: Context): void {
    try {
      this.line.runScript(fillUnknown(script, "$_"), context);
    } catch {
      // This throws again if the cause was too much work.
      this.line.spend(0);
    }
  }

  #runsAsPosix(script: string, context: Context, asBash: Outcome): void {
    const respelt = asPosixReads(script);
    if (respelt === script) return;
    try {
      const { ok, failed } = this.line.runScript(respelt, context);
      this.ran = {
        ok: [...new Set([...asBash.ok, ...ok])],
        failed: [...new Set([...asBash.failed, ...failed])],
        output: ANY_OUTPUT,
      };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      this.runsUnknown("a script that only bash can read, in a shell that may not be bash");
    }
  }

  runsUnknown(what: string): void {
    this.line.addUnknown(what, this.command.source, this.context);
  }

  executes(via: ShellCommand["executes"][number]): void {
    if (!this.command.executes.includes(via)) this.command.executes.push(via);
  }

  finds(files: readonly FoundFiles[]): void {
    this.found = this.#fromHere(files);
  }

  worksIn(folder: Word): void {
    this.context = changed(this.context, { cwd: this.#folder(folder) });
  }

  /** Programs change folder as the kernel does, links first. */
  #folder(folder: Word): Word {
    const absolute = this.line.resolve(folder, this.context.cwd);
    if (absolute === undefined) return UNKNOWN_FOLDER;
    return absolute.includes("/..") ? resolveLinks(this.fs, absolute) : posix.resolve(absolute);
  }

  /** Another command uses these paths, perhaps from another folder. */
  #fromHere(files: readonly FoundFiles[]): FoundFiles[] {
    return files.map((found) => ({
      relative: trustOf(found.path) <= Trust.relative,
      ...found,
      path: this.line.resolve(found.path, this.context.cwd) ?? found.path,
    }));
  }

  #use(access: "read" | "list" | "write", path: Word, details?: FileDetails): void {
    if (this.line.addFile(access, path, this.command.source, this.context, details))
      this.touches = true;
  }

  #inner(
    { via, implied, guess, remote, cwd, found }: RunDetails,
    runs: "script" | "command",
  ): Context {
    if (via !== undefined) this.executes(via);
    const { context } = this;
    return deeper(context, {
      runner: this.command,
      zsh: mayBeZsh(this.command.calls[0]?.name ?? "", runs, context.zsh),
      implied: context.implied || implied || remote,
      guess: context.guess || guess,
      remote: context.remote || remote,
      cwd: remote ? UNKNOWN_FOLDER : cwd === undefined ? context.cwd : this.#folder(cwd),
      found: found ? this.#fromHere(found) : context.found,
      assigned: this.#sharesVariables() ? context.assigned : undefined,
    });
  }

  /** Whether what the command runs has this shell's variables. */
  #sharesVariables(): boolean {
    const [program = ""] = this.command.words;
    if (program !== "trap") return /^(?:eval|command|builtin)$/.test(program);
    return [...entriesOf(this.context.assigned)].every(({ isLocal }) => !isLocal);
  }
}
