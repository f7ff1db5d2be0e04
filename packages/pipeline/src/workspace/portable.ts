import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { PersonaError } from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import { entries, git, gitOutput, toText } from "./git.js";
import { emptyTree } from "./patch.js";
import { sharedSettings } from "./project.js";
import { headCommit, type Setting, VERBATIM, writeRepository } from "./repository.js";
import { changedSettings, withSettings } from "./saved-settings.js";
import { recordSnapshot, type Snapshot } from "./snapshot.js";
import { SNAPSHOT, snapshotFor } from "./workspaces.js";

/** A snapshot that names no place on the machine that took it. Its objects are in a pack file. */
export interface PortableSnapshot extends Omit<Snapshot, "top"> {
  /** The project's root, relative to the top of its checkout. */
  readonly prefix: string;
  /** Remotes without their logins, upstreams, line endings, and who commits. */
  readonly settings: readonly Setting[];
}

const SECRET_FILE =
  /(?:^|\/)(?:\.env(?!.*\.(?:example|sample|template)$)(?:\.[^/]*)?|\.(?:netrc|git-credentials)|id_(?:rsa|ecdsa|ed25519)|[^/]*\.(?:pem|key))$/;
const PERSONAL = /^(?:user\.(?:name|email)|core\.(?:autocrlf|eol))\n/;

/**
 * Takes a run's snapshot, and writes it to `packFile` with the project's history.
 *
 * @throws PersonaError when an untracked file looks secret, or an uncommitted one holds one of `secrets`.
 */
export async function packSnapshot(
  root: string,
  runDir: string,
  packFile: string,
  secrets: readonly string[],
): Promise<PortableSnapshot> {
  const snapshot = await snapshotFor({ root, runDir });
  const { top, repository, tree, ...rest } = snapshot;
  const place = { root, cwd: runDir, gitDir: join(runDir, SNAPSHOT) };
  const head = headCommit(repository);
  const changes = ["diff-tree", "-r", head ?? (await emptyTree(place)), tree];
  const added = [...changes, "-z", "--name-only", "--diff-filter=A"];
  const secret = entries(toText(await git(place, added))).find((path) => SECRET_FILE.test(path));
  if (secret) {
    const message = `${secret} looks secret, and would go to the store with the project. Add it to .gitignore, or commit it if it is none.`;
    throw PersonaError.of("secret-file", message);
  }
  const holder =
    secrets.length > 0 &&
    fileAdding(secrets, await gitOutput(place, [...changes, "-U0", "--text", "--diff-filter=d"]));
  if (holder) {
    const message = `Your uncommitted change to ${holder} holds the value of a secret variable, which would go to the store. Take it out, or have git ignore the file.`;
    throw PersonaError.of("secret-value", message);
  }
  const tips = [...new Set([...Object.values(repository.refs), head ?? tree, tree])];
  // One thread makes the same bytes each time, so the store keeps an unchanged project once.
  const pack = ["pack-objects", "-q", "--revs", "--threads=1", "--missing=allow-any", packFile];
  const name = `${packFile}-${(await git(place, pack, `${tips.join("\n")}\n`)).trim()}`;
  renameSync(`${name}.pack`, packFile);
  for (const ending of ["idx", "rev"]) rmSync(`${name}.${ending}`, { force: true });

  const all = entries(toText(await git({ root, cwd: root }, ["config", "--list", "-z"])));
  const personal = all
    .filter((each) => PERSONAL.test(each))
    .map((each) => each.split("\n") as [string, string]);
  const shared = withSettings([], changedSettings([], await sharedSettings(snapshot)));
  return {
    ...{ ...rest, tree, repository: { ...repository, borrows: [] } },
    prefix: relative(top, realPath(root)),
    settings: [...personal, ...shared],
  };
}

/** The first file in which a diff adds a line with one of these values. */
function fileAdding(values: readonly string[], diff: Buffer): string | undefined {
  for (const value of values) {
    for (let at = diff.indexOf(value); at >= 0; at = diff.indexOf(value, at + 1)) {
      if (diff.readUInt8(diff.lastIndexOf("\n", at) + 1) !== "+".charCodeAt(0)) continue;
      const name = diff.lastIndexOf("\n+++ ", at) + "\n+++ ".length;
      return diff.toString("utf8", name, diff.indexOf("\n", name)).replace("b/", "").trim();
    }
  }
  return undefined;
}

/** Makes a checkout at `top` from a packed snapshot, which is then that of the run in `runDir`. */
export async function unpackSnapshot(
  { prefix, settings, ...snapshot }: PortableSnapshot,
  packFile: string,
  top: string,
  runDir: string,
): Promise<string> {
  const gitDir = join(top, ".git");
  const root = join(top, prefix);
  const repository = { ...snapshot.repository, borrows: [join(gitDir, "objects")] };
  writeRepository(gitDir, { ...snapshot.repository, config: settings, attributes: VERBATIM });
  const pack = join(gitDir, "objects/pack/pack-snapshot.pack");
  for (const folder of [root, join(pack, "..")]) mkdirSync(folder, { recursive: true });
  renameSync(packFile, pack);
  const place = { root, cwd: top, gitDir };
  await git(place, ["index-pack", pack]);
  await git(place, ["read-tree", "--reset", "-u", snapshot.tree]);
  writeRepository(join(runDir, SNAPSHOT), { ...repository, attributes: VERBATIM });
  recordSnapshot(join(runDir, SNAPSHOT), { ...snapshot, top, repository });
  return root;
}
