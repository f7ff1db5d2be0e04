import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { Borrowed } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import { linkText, type Mirror } from "./links.js";
import { entryAt } from "./paths.js";

/** The files through which Python finds an editable install. */
const EDITABLE = /\.(?:pth|egg-link)$|^_.*editable.*\.py$/;
/** A launcher is a few lines. Anything larger is a program. */
const LAUNCHER_BYTES = 256 * 1024;

/** The entries of a folder of dependencies, by their paths in it. Those of an npm scope count singly. */
export function packagesIn(folder: string, scope = ""): { name: string; isLink: boolean }[] {
  return entriesOf(join(folder, scope)).flatMap((entry) => {
    const name = join(scope, entry.name);
    if (entry.name.startsWith(".")) return [];
    if (!scope && name.startsWith("@") && entry.isDirectory()) return packagesIn(folder, name);
    return { name, isLink: entry.isSymbolicLink() };
  });
}

/** Where a link of the checkout's is to lead in the workspace. */
export function targetInCopy(link: string, { original, copy }: Mirror): string {
  const target = resolve(dirname(link), linkText(link) ?? "");
  const inside = [target, realPath(target)].find((each) => isWithin(original, each));
  return inside ? join(copy, relative(original, inside)) : target;
}

/**
 * Installers write the checkout's own path into links, launchers and editable installs. This puts
 * a version of each that leads to the workspace among the folder's changes.
 */
export function relocate(
  { path, original, changes }: Borrowed["folders"][number],
  mirror: Mirror,
): void {
  const changed = (name: string): string => {
    fs.mkdirSync(dirname(join(changes, name)), { recursive: true });
    return join(changes, name);
  };
  // Nothing can be laid into a folder that is a link.
  const within = (folder: string) =>
    realPath(join(original, folder)) === join(original, folder)
      ? entriesOf(join(original, folder)).map((entry) => ({
          name: join(folder, entry.name),
          isLink: entry.isSymbolicLink(),
        }))
      : [];
  const launchers = [...within(".bin"), ...within("bin")];
  for (const { name, isLink } of [...packagesIn(original), ...launchers]) {
    const text = isLink && linkText(join(original, name));
    if (!text || entryAt(join(changes, name))) continue;
    const staysInside = isWithin(original, resolve(original, dirname(name), text));
    if (staysInside && !isAbsolute(text)) continue;
    const target = targetInCopy(join(original, name), mirror);
    if (resolve(path, dirname(name), text) !== target) fs.symlinkSync(target, changed(name));
  }

  const editables = within("lib")
    .filter(({ name }) => /^lib\/(?:python|pypy)/.test(name))
    .flatMap(({ name }) => within(join(name, "site-packages")))
    .filter(({ name }) => EDITABLE.test(name.slice(name.lastIndexOf("/") + 1)));
  const spelt = mirror.original.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const checkout = new RegExp(`(?<![\\w./-])${spelt}(?![^/\\s"':])`, "g");
  for (const { name, isLink } of [...launchers, ...editables]) {
    const stats = isLink ? undefined : entryAt(join(original, name));
    if (!stats?.isFile() || stats.size > LAUNCHER_BYTES) continue;
    const text = fs.readFileSync(join(original, name), "utf8");
    const moved = text.replace(checkout, () => mirror.copy);
    if (moved !== text && !text.includes("\0"))
      fs.writeFileSync(changed(name), moved, { mode: stats.mode });
  }
}

function entriesOf(folder: string): fs.Dirent[] {
  return entryAt(folder)?.isDirectory() ? fs.readdirSync(folder, { withFileTypes: true }) : [];
}
