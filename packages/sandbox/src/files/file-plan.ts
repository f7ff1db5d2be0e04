import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import type { Decision, Policy } from "@personakit/core";
import { isWithin, ProgramFiles, realPath } from "@personakit/core/internal";
import { type Block, refuse } from "../block.js";
import type { Env } from "../shims/context.js";
import { findCaches } from "./caches.js";
import { FolderIndex, type Mark, type Start } from "./folder-index.js";
import { foldersAbove, statOf } from "./paths.js";
import { Repository } from "./repository.js";

/** A persona that may run one of these may change the repository. */
const GIT_CHANGES =
  "add a|commit -m a|fetch|pull|push|checkout a|switch a|stash|tag a|branch a|merge a|rebase a".split(
    "|",
  );

/** What programs may do with files, on any system: the rules, and the paths that they cover now. */
export class FilePlan {
  readonly rules: ProgramFiles;
  readonly root: string;
  readonly home: string;
  readonly repository: Repository;
  /** What the persona's rules cover, as of the last `refresh`. Links are marks too, beside what they lead to. */
  marks: ReadonlyMap<string, Mark> = new Map();
  dependencies: readonly string[] = [];
  readonly #policy: Policy;
  readonly #env: Env;
  readonly #cwd: string;
  /** The folders in linked worktrees where relative rules also start, as of the last `refresh`. */
  worktreeStarts: readonly string[] = [];
  /** The worktrees, and their registrations, that we have removed since the last sweep. */
  readonly removedWorktrees = new Set<string>();
  #worktreeStamp = "";
  #index: FolderIndex | undefined;
  #outside: string[] | undefined;
  #lockedByName: string[] | undefined;
  #aboveLocked: Map<string, string | undefined> | undefined;

  constructor(policy: Policy, env: Env, cwd: string) {
    this.rules = new ProgramFiles(policy, env);
    this.root = this.rules.root;
    this.home = realPath(env.HOME || homedir());
    this.repository = new Repository(this.root, env, (path) => this.worktreeOf(path));
    this.#policy = policy;
    this.#env = env;
    this.#cwd = realPath(cwd);
  }

  /** Whether programs may write the repository's own folder, apart from its settings and hooks. */
  get changesRepository(): boolean {
    const allows = (line: string) =>
      this.#policy.check({ tool: "Bash", input: { command: `git ${line}` } }).verdict !== "deny";
    return !this.rules.confinedBy || GIT_CHANGES.some(allows);
  }

  /** What programs may write outside the project: caches, and what the persona names. */
  get writableOutside(): readonly string[] {
    this.#outside ??= [
      ...findCaches(this.root, this.home, this.#env),
      ...this.rules.writablePlaces().flatMap(({ path, exact }) => (exact ? realPath(path) : [])),
    ].filter((path) => !isWithin(this.root, path));
    return this.#outside;
  }

  /** The locked paths of the project that rules spell out, whether or not they exist. */
  get lockedByName(): readonly string[] {
    const { root, rules } = this;
    this.#lockedByName ??= rules
      .lockedPlaces()
      .flatMap(({ path, exact }) =>
        exact && isWithin(root, path) && rules.lockedBy(path) ? path : [],
      );
    return this.#lockedByName;
  }

  /** The folders above those, each with a rule. A link in such a place would give a locked name any content. */
  get aboveLocked(): ReadonlyMap<string, string | undefined> {
    this.#aboveLocked ??= new Map(
      this.lockedByName.flatMap((path) =>
        foldersAbove(path)
          .filter((above) => !isWithin(above, this.root))
          .map((above) => [above, this.rules.lockedBy(path)] as const),
      ),
    );
    return this.#aboveLocked;
  }

  /** Looks again at the folders that have changed. */
  refresh(): void {
    this.rules.lookingOnce(() => this.#refresh());
  }

  #refresh(): void {
    this.worktreeStarts = this.rules.worktreeStarts();
    // Exceptions start at a worktree only while git knows it.
    const stamp = this.worktreeStarts
      .flatMap((start) => [start, this.worktreeOf(`${start}/.git`)])
      .join("\0");
    if (stamp !== this.#worktreeStamp) {
      this.#worktreeStamp = stamp;
      this.#index = this.#lockedByName = this.#aboveLocked = undefined;
    }
    this.#index ??= new FolderIndex(this.rules, this.#starts());
    const { marks, dependencies } = this.#index.scan();
    // A deny covers a file under either name, and a mount can only go where the link leads.
    const links = [...marks.values()].filter(({ kind }) => kind === "link");
    for (const [path, lockedBy] of this.aboveLocked) {
      if (marks.get(path)?.lockedBy || !statOf(path)?.isSymbolicLink()) continue;
      marks.set(path, { path, kind: "link", hiddenBy: marks.get(path)?.hiddenBy, lockedBy });
      for (const beyond of this.lockedByName.filter((each) => isWithin(path, each))) {
        const rule = this.rules.lockedBy(beyond);
        links.push({
          path: beyond,
          kind: "link",
          hiddenBy: undefined,
          lockedBy: rule,
          through: path,
        });
      }
    }
    for (const mark of links) {
      const path = realPath(mark.path);
      const stats = statOf(path);
      if (!stats || stats.isSymbolicLink() || path.startsWith("/dev/") || isWithin(path, this.root))
        continue;
      const own = marks.get(path);
      marks.set(path, {
        path,
        kind: stats.isDirectory() ? "folder" : "file",
        hiddenBy: own?.hiddenBy ?? mark.hiddenBy,
        lockedBy: own?.lockedBy ?? mark.lockedBy,
        through: own?.lockedBy ? own.through : (mark.through ?? mark.path),
      });
    }
    this.marks = marks;
    this.dependencies = dependencies.filter((path) => isWithin(this.root, path));
  }

  /** The top of the linked worktree that holds a path. It is quick in a project that had none at the last `refresh`. */
  worktreeOf(path: string): string | undefined {
    return this.worktreeStarts.length > 0 ? this.rules.worktreeOf(path) : undefined;
  }

  /** A path as the persona would name it. */
  nameOf(path: string): string {
    if (isWithin(this.root, path)) return relative(this.root, path) || ".";
    return isWithin(this.home, path) ? join("~", relative(this.home, path)) : path;
  }

  /** The block that a program meets when it changes a path under this rule. */
  writeBlock(path: string, rule: string, outcome = ""): Block {
    const name = this.nameOf(path);
    const reason = `Programs may not write ${name}, under ${rule}.${outcome}`;
    const hint = `To let them, the user can add "${name}" to sandbox.writable.`;
    return refuse({ tool: "Write", input: { file_path: path } }, rule, reason, hint);
  }

  /** Why a program cannot see a path's real contents, if it cannot. */
  whyHidden(path: string): Decision | undefined {
    const rule = this.rules.hiddenBy(path);
    if (!rule) return undefined;
    const name = this.nameOf(path);
    const hint = `To let programs read and change it, the user can add "${name}" to sandbox.readable.`;
    return { verdict: "deny", rule, reason: `${name} is hidden from programs by ${rule}.`, hint };
  }

  /** Why a program cannot change a path that is no build output, if it cannot. */
  whyLocked(path: string): Decision | undefined {
    const { rules } = this;
    const isInside = isWithin(this.root, path);
    const isGits = isWithin(this.repository.commonDir ?? "/dev/null", path);
    const isOpen = isGits
      ? this.changesRepository
      : isInside
        ? !rules.confinedBy || rules.grants(path)
        : this.writableOutside.some((folder) => isWithin(folder, path));
    const bound = isInside || isGits ? rules.confinedBy : "project root";
    const rule =
      (isGits ? rules.protectedBy(path) : rules.lockedBy(path)) ?? (isOpen ? undefined : bound);
    return rule ? this.writeBlock(path, rule).decision : undefined;
  }

  #starts(): Start[] {
    const { root, rules } = this;
    const all = Number.POSITIVE_INFINITY;
    const { commonDir } = this.repository;
    const writable = [root, ...this.writableOutside];
    const locked = rules
      .lockedPlaces()
      .filter(({ path }) =>
        writable.some((folder) => isWithin(folder, path) || isWithin(path, folder)),
      );
    const named = [...rules.hiddenPlaces(), ...locked].flatMap(
      ({ path: spelt, exact }): Start[] => {
        const path = join(realPath(dirname(spelt)), relative(dirname(spelt), spelt));
        if (isWithin(root, path) || isWithin(path, root)) return exact ? [{ path, depth: 0 }] : [];
        // Most of these places do not exist, and judging them all would slow every start.
        const isWhole =
          exact && statOf(path) && (rules.hiddenBy(path, true) ?? rules.lockedBy(path, true));
        return [
          { path, depth: 0 },
          ...(isWhole ? [] : [{ path: realPath(path), depth: OUTSIDE_DEPTH }]),
        ];
      },
    );
    // A pattern for any depth cannot be followed through the whole machine.
    const nearby = rules.mayReachInto(this.home) ? [this.home, ...foldersAbove(root)] : [];
    const downToCwd = foldersAbove(this.#cwd).filter((folder) => isWithin(root, folder));
    const ownWrites = rules
      .writablePlaces()
      .filter(({ path, exact }) => exact && !isWithin(root, path));
    return [
      { path: root, depth: all },
      ...[...downToCwd, this.#cwd]
        .filter((path) => isWithin(root, path))
        .map((path) => ({ path, depth: 1 })),
      ...(commonDir && !isWithin(root, commonDir) ? [{ path: commonDir, depth: all }] : []),
      ...ownWrites.map(({ path }) => ({ path: realPath(path), depth: all })),
      ...nearby.map((path) => ({ path, depth: 1 })),
      ...named,
    ];
  }
}

/** How far a wildcard is followed beneath the folder that a rule names outside the project. */
const OUTSIDE_DEPTH = 6;
