import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { deflateSync } from "node:zlib";
import { quoteWord, realPath } from "@personakit/core/internal";
import type { ShimContext } from "../shims/context.js";
import { quoteWords } from "../shims/shim-call.js";
import type { GitCall } from "./git-call.js";
import type { Repository } from "./repository.js";

const PRINTING =
  `show diff diff-tree diff-index diff-files difftool grep blame annotate archive cat-file
  format-patch range-diff fast-export merge-tree unpack-file`.split(/\s+/);
/** Options of `git log` that print no file, and tell nothing of one. Any other might. */
const LISTING =
  /^(?:-[n\dz1gi]|--(?:oneline|format|pretty|graph|all|decorate|no-\w+|max-count|skip|since|until|after|before|author|committer|grep|date|reverse|merges|first-parent|name-only|name-status|abbrev(?:-commit)?|color|follow|branches|tags|remotes|left-right|stat|shortstat|numstat))$/;
const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const REPLACEMENTS = "refs/worktree/hidden/";

/** Whether a call may print the contents of tracked files. It then changes nothing in the repository. */
export function printsFiles({ subcommand, given, args }: GitCall): boolean {
  if (
    ["log", "whatchanged", "reflog"].includes(subcommand) ||
    (subcommand === "stash" && args[0] === "list")
  ) {
    const changesLog = subcommand === "reflog" && /^(?:expire|delete|drop)$/.test(args[0] ?? "");
    return !changesLog && given.options.some(({ name }) => !LISTING.test(name));
  }
  if (subcommand === "stash") return args[0] === "show";
  if (subcommand === "commit")
    return given.has("--dry-run", "--long") && given.has("-v", "--verbose");
  return subcommand === "status" || PRINTING.includes(subcommand);
}

/**
 * Shows git a note in place of each version of a hidden file. Git's own replace refs do that for
 * every way of printing one. They belong to a work tree that exists only for the one command.
 */
export class HiddenHistory {
  readonly #context: ShimContext;
  readonly #top: string;
  readonly #pathspecs: string[];
  readonly #folder: string;
  /** Commits whose whole history has been searched. */
  readonly #searched = new Set<string>();
  readonly #found = new Set<string>();
  readonly #replaced = new Set<string>();

  constructor(context: ShimContext, { top }: Repository) {
    this.#context = context;
    this.#top = top;
    this.#folder = join(context.folder, "git-hidden");
    const root = relative(top, realPath(context.policy.root)).replace(/[\\*?[]/g, "\\$&");
    this.#pathspecs = context.hiddenGlobs
      .flatMap((glob) => [glob, `${glob}/**`])
      .map((glob) => `:(top,glob,icase)${join(root, glob)}`);
  }

  /** The shim's last step for a call that prints files, unless nothing is to be hidden from it. */
  async lastStep(call: GitCall): Promise<string | undefined> {
    const entries = await this.#searchIndex(call);
    await this.#searchCommits(call);
    if (this.#found.size === 0) return undefined;
    const options = call.given.options.map(({ name }) => name);
    // Git passes over replacements when it lists every object.
    if (options.includes("--batch-all-objects") && options.includes("--batch")) {
      throw new Error("--batch-all-objects would print hidden files. Name the objects");
    }
    await this.#replace(call);

    const { gitDir, commonDir, top } = call.place;
    const view = await call.temporary("view");
    const [from, to] = [quoteWord(gitDir), quoteWord(view)];
    const mark = (option: string, paths: readonly string[]) =>
      paths.length > 0 ? [call.git("-C", top, "update-index", option, "--", ...paths)] : [];
    const steps = [
      `command -p mkdir -p ${to}/refs`,
      `pk_links=() && for pk_word in ${from}/*; do case \${pk_word##*/} in HEAD|index|refs|commondir|gitdir) ;; *) pk_links+=("$pk_word") ;; esac; done`,
      `command -p ln -s "\${pk_links[@]}" ${to}`,
      `command -p ln -s ${quoteWord(join(this.#folder, "worktree"))} ${from}/refs/bisect ${to}/refs`,
      `printf '%s\\n' ${quoteWord(commonDir)} >${to}/commondir`,
      `command -p cp ${from}/HEAD ${to}`,
      `pk_word=\${GIT_INDEX_FILE:-${from}/index}`,
      `{ [[ $pk_word == /* ]] || pk_word=${quoteWord(top)}/$pk_word; }`,
      `{ [[ ! -e $pk_word ]] || command -p cp -p "$pk_word" ${to}/index; }`,
      `export GIT_DIR=${to} GIT_INDEX_FILE=${to}/index GIT_REPLACE_REF_BASE=${REPLACEMENTS}`,
      ...(top ? [`export GIT_WORK_TREE=${quoteWord(top)}`] : []),
      `export GIT_ALTERNATE_OBJECT_DIRECTORIES=${quoteWord(join(this.#folder, "objects"))}\${GIT_ALTERNATE_OBJECT_DIRECTORIES:+:$GIT_ALTERNATE_OBJECT_DIRECTORIES}`,
      "unset GIT_NO_REPLACE_OBJECTS",
      // Git then takes the index's word for these files, and never opens them.
      ...mark("--assume-unchanged", entries.merged),
      ...mark("--force-remove", entries.unmerged),
    ];
    const globals = [
      ...call.globals.filter((word) => word !== "--no-replace-objects"),
      ...["--git-dir", view, "-c", "core.useReplaceRefs=true"],
    ];
    const [probe = ""] = this.#replaced;
    if (probe)
      steps.push(`"$pk_git" ${quoteWords([...globals, "for-each-ref", REPLACEMENTS + probe])}`);
    const { ok, text } = await call.shim.query(steps.join(" && "));
    if (!ok || !text.includes(probe)) throw new Error("git cannot leave hidden files out here");
    return `${call.command(globals)}; exit`;
  }

  #isHidden(path: string): boolean {
    return this.#context.whyHidden(join(this.#top, path)) !== undefined;
  }

  #note(id: string | undefined): void {
    if (id && OBJECT_ID.test(id) && /[^0]/.test(id)) this.#found.add(id);
  }

  async #index(call: GitCall, pathspecs: readonly string[]) {
    const lines = await call.list(["ls-files", "-z", "--stage", "--full-name", "--", ...pathspecs]);
    return lines.flatMap((line) => {
      const [, id = "", stage, path] = /^1[02]\d+ (\w+) (\d)\t(.+)$/s.exec(line) ?? [];
      return path ? [{ id, path, isMerged: stage === "0" }] : [];
    });
  }

  async #searchIndex(call: GitCall) {
    const entries = (await this.#index(call, this.#pathspecs)).filter(({ path }) =>
      this.#isHidden(path),
    );
    for (const { id } of entries) this.#note(id);
    const paths = (merged: boolean) =>
      entries.filter(({ isMerged }) => isMerged === merged).map(({ path }) => path);
    return { merged: paths(true), unmerged: paths(false) };
  }

  /** Searches the commits that are new since the last time, with any that only the call names. */
  async #searchCommits(call: GitCall): Promise<void> {
    const named = call.given.operands
      .flatMap((word) => word.replace(/:.*/s, "").split(/\.{2,3}/))
      .map((word) => word.replace(/^\^|\^[!@-]\d*$/g, ""))
      .filter((word) => /^[\w@]/.test(word));
    const ends = ["rev-list", "--no-walk=unsorted", "--ignore-missing", "--all", "--reflog"];
    const tips = (await call.list([...ends, ...named, "--"], "\n")).filter(
      (id) => OBJECT_ID.test(id) && !this.#searched.has(id),
    );
    if (tips.length === 0) return;
    const file = join(this.#context.folder, randomUUID());
    writeFileSync(file, `${[...tips, ...[...this.#searched].map((id) => `^${id}`)].join("\n")}\n`);
    const commits = call.git("rev-list", "--ignore-missing", "--stdin");
    const raw = ["--stdin", "-r", "-m", "-z", "--root", "--no-commit-id", "--no-renames"];
    const changes = call.git("diff-tree", ...raw, "--", ...this.#pathspecs);
    const { ok, text } = await call.shim
      .query(`(set -o pipefail; ${commits} <${quoteWord(file)} | ${changes})`)
      .finally(() => rmSync(file));
    if (!ok) throw new Error("git cannot search the history for hidden files");
    for (const [, id, path = ""] of text.matchAll(/:\d+ 1[02]\d+ \w+ (\w+) \w+\0([^\0]+)\0/g)) {
      if (this.#isHidden(path)) this.#note(id);
    }
    for (const id of tips) this.#searched.add(id);
  }

  /** Contents that a visible file has too are no secret, and that file must read as it is. */
  async #replace(call: GitCall): Promise<void> {
    const shared = (await this.#index(call, [":/"])).filter(
      ({ id, path }) => this.#found.has(id) && !this.#isHidden(path),
    );
    const visible = new Set(shared.map(({ id }) => id));
    const write = (path: string, data: string | Buffer) => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, data);
    };
    mkdirSync(join(this.#folder, "objects"), { recursive: true });
    for (const id of this.#found) {
      const ref = join(this.#folder, relative("refs", REPLACEMENTS), id);
      if (visible.has(id) || id === blob("", id).id) {
        if (this.#replaced.delete(id)) rmSync(ref);
      } else if (!this.#replaced.has(id)) {
        const note = blob(`The persona may not read this file (version ${id.slice(0, 7)}).\n`, id);
        write(
          join(this.#folder, "objects", note.id.slice(0, 2), note.id.slice(2)),
          deflateSync(note.data),
        );
        write(ref, `${note.id}\n`);
        this.#replaced.add(id);
      }
    }
  }
}

/** ASCII text as a git object, with an id of the same kind as `like`. */
function blob(text: string, like: string): { id: string; data: string } {
  const data = `blob ${text.length}\0${text}`;
  return {
    data,
    id: createHash(like.length === 40 ? "sha1" : "sha256")
      .update(data)
      .digest("hex"),
  };
}
