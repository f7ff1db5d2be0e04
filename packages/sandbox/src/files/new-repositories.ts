import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { isHarmlessSetting } from "@personakit/core/internal";
import { readPlainFile } from "../git/plain-file.js";
import { statOf } from "./paths.js";
import type { Repository } from "./repository.js";

/** What `git init`, `clone` and `submodule` write, beside the harmless settings. */
const INITIAL_SETTING =
  /^(?:core\.(?:repositoryformatversion|bare|logallrefupdates|worktree)|extensions\.\w+|remote\..+\.(?:url|tagopt|promisor|partialclonefilter)|submodule\.(?:.+\.)?(?:url|active))$/;

/** Tells the protected files that git itself makes, for a clone, a submodule or a work tree. */
export class NewRepositories {
  readonly #repository: Repository;
  readonly #soundSettings = new Set<string>();

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** Whether this is such a file, and would make the user's git run nothing. */
  runsNothing(path: string): boolean {
    const stats = statOf(path);
    if (!stats || !path.includes("/.git/")) return false;
    const isSample = (name: string) => name.endsWith(".sample");
    if (basename(path) === "hooks") return stats.isDirectory() && readdirSync(path).every(isSample);
    if (!stats.isFile()) return false;
    if (/\/worktrees\/[^/]+\/commondir$/.test(path))
      return String(readPlainFile(path)) === "../..\n";
    if (/\/worktrees\/[^/]+\/gitdir$/.test(path)) return true;
    if (basename(path) !== "config") return isSample(path);
    const stamp = `${stats.ino} ${stats.ctimeMs} ${path}`;
    const isSound = (key: string) => isHarmlessSetting(key) || INITIAL_SETTING.test(key);
    if (!this.#soundSettings.has(stamp) && !this.#repository.settingsIn(path)?.every(isSound))
      return false;
    this.#soundSettings.add(stamp);
    return true;
  }
}
