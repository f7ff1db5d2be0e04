import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { type Launch, LIMITS, PersonaError } from "@personakit/core";
import { isWithin, runGitSync } from "@personakit/core/internal";

/** The project whose history is read. */
export interface Checkout {
  readonly root: string;
  readonly env: Launch["env"];
}

interface TreeEntry {
  readonly path: string;
  readonly id: string;
  readonly isLink: boolean;
}

const PROMPT_FILE = /system_prompt_file["']?\s*:\s*(?:[>|][-+]?\s+)?["']?([^"'\n\r#,}]+)/g;

/** What git prints, as a list. Throws with `problem` if it fails. */
export function askGit(args: readonly string[], checkout: Checkout, problem: string): string[] {
  const { ok, stdout, stderr } = runGitSync(args, checkout);
  if (ok) return stdout.toString().split("\0").filter(Boolean);
  throw PersonaError.of("bad-base", `${problem} ${stderr.trim().split("\n")[0]}`.trim());
}

/** The files that a commit has beneath the project root. */
export class BaseFiles {
  readonly #checkout: Checkout;
  readonly #entries: readonly TreeEntry[];

  /** @throws PersonaError when `ref` is no commit of the project's repository. */
  constructor(ref: string, checkout: Checkout) {
    askGit(["rev-parse", "--git-dir"], checkout, "A base needs a git repository.");
    const [commit = ""] = askGit(
      ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`],
      checkout,
      `${JSON.stringify(ref)} is no commit here. Fetch it first; in GitHub Actions, check out with fetch-depth: 0.`,
    );
    const lines = askGit(["ls-tree", "-rzl", commit.trim()], checkout, `Cannot list ${ref}.`);
    this.#checkout = checkout;
    this.#entries = lines.flatMap((line) => {
      const [, mode, id = "", size, path = ""] =
        /^(\d+) blob (\w+) +(\d+)\t(.+)$/s.exec(line) ?? [];
      const isPlain = path !== "" && posix.normalize(`/${path}`) === `/${path}`;
      // Nothing larger loads.
      return isPlain && Number(size) <= LIMITS.manifestBytes
        ? { path, id, isLink: mode === "120000" }
        : [];
    });
  }

  get paths(): string[] {
    return this.#entries.map(({ path }) => path);
  }

  /** Writes the wanted files into a folder, with the prompt files and link targets that they need. */
  copyTo(folder: string, isWanted: (path: string) => boolean): void {
    const copied = new Set<TreeEntry>();
    const links: [target: string, path: string][] = [];
    let batch = this.#entries.filter(({ path }) => isWanted(path));
    while (batch.length > 0) {
      const needed = new Set<string>();
      for (const [entry, bytes] of this.#read(batch)) {
        const place = join(folder, entry.path);
        const beside = (name: string) => posix.join(posix.dirname(entry.path), name.trim());
        copied.add(entry);
        mkdirSync(dirname(place), { recursive: true });
        if (entry.isLink) {
          const target = resolve(this.#checkout.root, posix.dirname(entry.path), String(bytes));
          const isInside = isWithin(this.#checkout.root, target);
          links.push([
            isInside ? folder + target.slice(this.#checkout.root.length) : target,
            place,
          ]);
          needed.add(beside(String(bytes)).replace(/\/$/, ""));
        } else {
          writeFileSync(place, bytes);
          for (const [, name = ""] of String(bytes).matchAll(PROMPT_FILE)) needed.add(beside(name));
        }
      }
      const above = new Set([...needed].flatMap(foldersTo));
      batch = this.#entries.filter(
        (entry) =>
          !copied.has(entry) &&
          (above.has(entry.path) || foldersTo(entry.path).some((each) => needed.has(each))),
      );
    }
    // Last, so that nothing is written through one.
    for (const [target, path] of links) symlinkSync(target, path);
  }

  *#read(entries: readonly TreeEntry[]): Iterable<[TreeEntry, Buffer]> {
    const input = entries.map(({ id }) => `${id}\n`).join("");
    const { stdout } = runGitSync(["cat-file", "--batch"], { ...this.#checkout, input });
    let at = 0;
    for (const entry of entries) {
      const start = stdout.indexOf("\n", at) + 1;
      const size = / blob (\d+)\n$/.exec(stdout.toString("latin1", at, start))?.[1];
      if (size === undefined) {
        const message = `This clone lacks the base's ${entry.path}. Clone without --filter.`;
        throw PersonaError.of("bad-base", message);
      }
      at = start + Number(size) + 1;
      yield [entry, stdout.subarray(start, at - 1)];
    }
  }
}

/** A path, and each folder on the way to it. */
function foldersTo(path: string): string[] {
  return path.split("/").map((_, at, names) => names.slice(0, at + 1).join("/"));
}
