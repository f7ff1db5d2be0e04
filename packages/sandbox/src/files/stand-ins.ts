import { chmodSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { LIMITS, PersonaError, type Policy } from "@personakit/core";
import { isWithin, realPath, STORES_RULE } from "@personakit/core/internal";
import type { Block } from "../block.js";
import { withoutLogins } from "../env/secret-variables.js";
import type { Mount } from "../mount.js";
import type { Mark } from "./folder-index.js";
import { statOf } from "./paths.js";
import type { Repository } from "./repository.js";

const TWIN_SUFFIXES = [".example", ".sample", ".template", ".dist"];
/** These hold a registry's address beside its token, and installing needs the former. */
const REGISTRY_SETTINGS = /^(?:\.npmrc|\.yarnrc|\.yarnrc\.yml|pip\.conf|\.bunfig\.toml)$/;
const TOKEN_LINE = /^.*(?:auth|token|passw|secret|key|user(?:name)?\b|cert).*$/gim;

interface StandIn {
  readonly stamp: string;
  readonly file: string;
  /** What it is made from, for the model. */
  readonly note: Block | undefined;
}

/** Makes what programs see in place of hidden files. */
export class StandIns {
  readonly #policy: Policy;
  readonly #root: string;
  readonly #folder: string;
  readonly #repository: Repository;
  readonly #chosen: ReadonlyMap<string, string>;
  readonly #made = new Map<string, StandIn>();
  readonly #told = new Set<string>();
  #count = 0;

  constructor(policy: Policy, folder: string, repository: Repository) {
    this.#policy = policy;
    this.#root = realPath(policy.root);
    this.#folder = folder;
    this.#repository = repository;
    this.#chosen = chosenStandIns(policy);
  }

  /** The mounts that hide these, and the marks that they do hide: a tracked twin stays in sight. */
  cover(marks: readonly Mark[]): { mounts: Mount[]; hidden: Mark[] } {
    const inside = marks.filter(({ path }) => isWithin(this.#root, path));
    const tracked = this.#repository.tracked(
      inside.flatMap(({ path, kind }) => [path, ...(kind === "file" ? twinsOf(path) : [])]),
    );
    const isTwin = ({ path }: Mark): boolean => tracked.has(path) && isTwinName(path, this.#policy);
    const hidden = marks.filter((mark) => !isTwin(mark));
    const mounts = hidden.map((mark): Mount => {
      const isFile = mark.kind !== "folder";
      const source = isFile ? this.#fileFor(mark, tracked) : this.#folderFor(mark, tracked);
      // On a read-only mount, reading a file would not move its access time.
      return { path: mark.path, kind: isFile ? "writable" : "read-only", source };
    });
    return { mounts, hidden };
  }

  /** The project's stand-ins that a program has now read for the first time. */
  newlyRead(): Block[] {
    return [...this.#made].flatMap(([path, { file, note }]) => {
      if (!note || this.#told.has(path) || !statOf(file)?.atimeMs) return [];
      this.#told.add(path);
      return note;
    });
  }

  #fileFor({ path, hiddenBy = "" }: Mark, tracked: ReadonlyMap<string, number>): string {
    const isSettings = hiddenBy === STORES_RULE && REGISTRY_SETTINGS.test(basename(path));
    const model = isSettings
      ? path
      : (this.#chosen.get(path) ?? twinsOf(path).find((twin) => tracked.has(twin)));
    const size = tracked.get(path);
    const stats = model === undefined ? undefined : statOf(model);
    const stamp = [model, stats?.ctimeMs, size].join();
    const known = this.#made.get(path);
    // A program may have made its stand-in writable, and changed it.
    if (known?.stamp === stamp && statOf(known.file)?.mtimeMs === 1000) return known.file;

    // A twin that has become a link could lead to the hidden file itself.
    const isSound =
      model && stats?.isFile() && stats.size <= LIMITS.manifestBytes && realPath(model) === model;
    const text = isSound ? readFileSync(model, "utf8") : "";
    const file = join(this.#folder, String(this.#count++));
    writeStandIn(file, path, isSettings ? withoutLogins(text).replace(TOKEN_LINE, "") : text, size);
    const note = isSettings ? undefined : this.#noteOn(path, hiddenBy, isSound ? model : undefined);
    this.#made.set(path, { stamp, file, note });
    return file;
  }

  /** An empty folder would make `git commit -a` delete what git tracks in it. */
  #folderFor({ path }: Mark, tracked: ReadonlyMap<string, number>): string {
    const held = [...tracked].filter(([file]) => file.startsWith(`${path}/`) && statOf(file));
    const stamp = held.join("\0");
    const known = this.#made.get(path);
    if (known?.stamp === stamp) return known.file;
    const folder = join(this.#folder, String(this.#count++));
    mkdirSync(folder);
    for (const [file, size] of held)
      writeStandIn(join(folder, relative(path, file)), file, "", size);
    this.#made.set(path, { stamp, file: folder, note: undefined });
    return folder;
  }

  #noteOn(path: string, rule: string, model: string | undefined): Block {
    const inProject = isWithin(this.#root, path);
    const name = inProject ? relative(this.#root, path) : path;
    const seen = model ? relative(this.#root, model) : "an empty file";
    const other = inProject ? `name a file to use in its place under sandbox.stand_ins, or ` : "";
    return {
      call: { tool: "Read", input: { file_path: path } },
      decision: {
        verdict: "allow",
        rule,
        reason: `${name} is hidden by ${rule}, so programs see ${seen} in its place.`,
        hint: `If they need more, the user can ${other}add it to sandbox.readable.`,
      },
    };
  }
}

/** Whether a path is named as the example of a hidden file. If git tracks it, it stays in sight. */
export function isTwinName(path: string, policy: Policy): boolean {
  return TWIN_SUFFIXES.some(
    (suffix) =>
      path.endsWith(suffix) &&
      policy.checkPath(path.slice(0, -suffix.length), "read").verdict !== "allow",
  );
}

/** `.env.example` is also the twin of `.env.local`. */
function twinsOf(path: string): string[] {
  const family = /^\.env\./.test(basename(path)) ? [join(dirname(path), ".env")] : [];
  return [path, ...family].flatMap((each) => TWIN_SUFFIXES.map((suffix) => each + suffix));
}

/** At any other `size` than the index records, git calls a file modified without looking at it. */
function writeStandIn(file: string, real: string, text: string, size: number | undefined): void {
  let bytes = Buffer.from(text);
  if (size !== undefined) {
    const fitting =
      bytes.length > size
        ? bytes.subarray(0, bytes.subarray(0, size).lastIndexOf("\n") + 1)
        : bytes;
    bytes = Buffer.concat([fitting, Buffer.alloc(size - fitting.length, "\n")]);
  }
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, bytes);
  chmodSync(file, 0o444 | ((statOf(real)?.mode ?? 0) & 0o111));
  utimesSync(file, 0, 1);
}

/**
 * The persona's `stand_ins`, by real path.
 *
 * @throws PersonaError when one lies outside the project, or the persona may not read it.
 */
export function chosenStandIns(policy: Policy): Map<string, string> {
  const { persona } = policy;
  const root = realPath(policy.root);
  return new Map(
    Object.entries(persona.sandbox?.standIns ?? {}).map(([hidden, shown]) => {
      const model = realPath(resolve(root, shown));
      const { verdict, rule } = policy.checkPath(resolve(root, shown), "read");
      if (verdict === "allow" && isWithin(root, model))
        return [realPath(resolve(root, hidden)), model];
      const problem = verdict === "allow" ? "lies outside the project" : `is hidden by ${rule}`;
      const message = `The stand-in ${shown} ${problem}. Under sandbox.stand_ins, name a file of the project that the persona may read.`;
      throw PersonaError.of("invalid-stand-in", message, { file: persona.path });
    }),
  );
}
