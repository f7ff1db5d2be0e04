import { existsSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { findRepository, isWithin, realPath } from "@personakit/core/internal";
import { entries, type GitPlace, git, toBytes, toText } from "./git.js";
import { entryAt } from "./paths.js";
import { parseSettings, type Repository, type Setting } from "./repository.js";

// Everything here only reads the user's checkout.

/** The checkout that holds the project. */
export interface Project {
  /** The top of the checkout. The project's root may lie beneath it. */
  readonly top: string;
  /** False for a plain folder, and for one that the repository around it knows nothing of. */
  readonly isTracked: boolean;
  readonly repository: Repository;
  /** The files that Git LFS holds, in bytes as `git` gives them. */
  readonly largeFiles?: readonly string[];
}

const NO_HISTORY: Repository = {
  objectFormat: "sha1",
  borrows: [],
  head: "refs/heads/main",
  refs: {},
  shallow: "",
  // A folder that is no repository may have no .gitignore to keep these out.
  exclude: "node_modules/\n.venv/\n.env\n.env.local\n.env.*.local\n",
};

const SHARED_SETTINGS =
  /^(remote|branch|user|url|http|credential|gpg)\.|^(commit\.gpgsign|core\.(autocrlf|eol|sshcommand))$/;

/** Finds the repository around `root` and reads its refs. */
export async function findProject(root: string, signal?: AbortSignal): Promise<Project> {
  const top = findRepository(root);
  if (!top) return { top: root, isTracked: false, repository: NO_HISTORY };
  const ask = async (...args: string[]) => toText(await git({ root, cwd: top, signal }, args));
  const facts = ["--path-format=absolute", "--git-common-dir", "--show-object-format"];
  const [gitDir = "", objectFormat = ""] = (await ask("rev-parse", ...facts)).split("\n");
  if (top !== root && !(await ask("ls-files", "--", `:(literal)${relative(top, root)}`))) {
    return { top, isTracked: false, repository: NO_HISTORY };
  }
  const [branch, listed] = await Promise.all([
    ask("branch", "--show-current"),
    ask(
      "for-each-ref",
      "--format=%(refname) %(objectname)",
      "refs/heads",
      "refs/tags",
      "refs/remotes",
    ),
  ]);
  const read = (name: string) =>
    existsSync(join(gitDir, name)) ? readFileSync(join(gitDir, name), "utf8") : "";
  const lines = listed.split("\n").slice(0, -1);
  const repository = {
    objectFormat,
    borrows: [join(gitDir, "objects")],
    head: (branch ? `refs/heads/${branch}` : await ask("rev-parse", "HEAD")).trim(),
    refs: Object.fromEntries(lines.map((line) => line.split(" "))),
    shallow: read("shallow"),
    exclude: read("info/exclude"),
  };
  const inLfs = [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    ":(attr:filter=lfs)",
  ];
  const largeFiles = existsSync(join(gitDir, "lfs"))
    ? entries(await git({ root, cwd: top, signal }, inLfs))
    : [];
  return { top, isTracked: true, repository, largeFiles };
}

/** The settings that let a step commit, fetch and push. They may hold secrets: never save them. */
export async function sharedSettings({ top, isTracked }: Project): Promise<Setting[]> {
  if (!isTracked) return [];
  const listing = await git({ root: top, cwd: top }, [
    "config",
    "--local",
    "--includes",
    "--list",
    "-z",
  ]);
  return parseSettings(listing).flatMap(([key, value]): Setting[] => {
    if (!SHARED_SETTINGS.test(key)) return [];
    if (!/^remote\..*\.(push)?url$/.test(key) || /^~|^[^/]*:/.test(value)) return [[key, value]];
    const folder = realPath(resolve(top, value));
    return isWithin(top, folder) ? [] : [[key, folder]];
  });
}

/** The files of a checkout that git does not ignore, with those of its submodules. */
export function listCheckout(place: GitPlace): Promise<string[]> {
  return listFiles(place, ["--cached", "--others"], (cwd) =>
    findRepository(cwd) === cwd ? listCheckout({ ...place, cwd }) : [],
  );
}

/** The files of a folder that git would not ignore. No repository in the folder is opened. */
export function listFolder(place: GitPlace & { gitDir: string }): Promise<string[]> {
  const index = join(place.gitDir, "no-index");
  return listFiles({ ...place, index }, ["--others"], (cwd) => listFolder({ ...place, cwd }));
}

async function listFiles(
  place: GitPlace,
  kinds: string[],
  listNested: (folder: string) => Promise<string[]> | string[],
): Promise<string[]> {
  const files: string[] = [];
  const listing = await git(place, ["ls-files", "-z", "--exclude-standard", ...kinds]);
  const isReal = realFolders(place.cwd);
  for (const path of new Set(entries(listing))) {
    const entry = entryAt(Buffer.from(`${toBytes(place.cwd)}/${path}`, "latin1"));
    if (!entry || !isReal(path.slice(0, path.lastIndexOf("/") + 1))) continue;
    if (entry.isFile() || entry.isSymbolicLink()) files.push(path);
    if (!entry.isDirectory()) continue;
    const folder = join(place.cwd, toText(path));
    const prefix = toBytes(relative(place.cwd, folder));
    for (const file of await listNested(folder)) files.push(`${prefix}/${file}`);
  }
  return files;
}

// A tracked folder may since have become a link, and what lies beyond is not the project's.
function realFolders(top: string): (folder: string) => boolean {
  const known = new Map<string, boolean>();
  return (folder) => {
    if (!known.has(folder)) {
      const path = resolve(top, toText(folder));
      known.set(folder, realPath(path) === path);
    }
    return known.get(folder) === true;
  };
}
