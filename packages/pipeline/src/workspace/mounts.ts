import { mkdir } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { PersonaError } from "@personakit/core";
import { isWithin } from "@personakit/core/internal";
import type { Mount } from "../model/pipeline.js";
import { copyDetached, linkTo, type Mirror } from "./links.js";
import { confine, confineEntry, entryAt, removeFolder } from "./paths.js";

/** Whether changes beneath a mount stay out of the patch. */
export const isReadOnly = ({ mode }: Mount): boolean => mode !== "readwrite";

/** Checks a mount and makes both its paths plain and relative; the top is `.`. */
export function checkMount(root: string, mount: Mount): Mount {
  const source = relative(root, confine(root, mount.source, "project")) || ".";
  const target = join(".", mount.target).replace(/\/$/, "");
  const refuse = (problem: string) =>
    PersonaError.of("workspace-mount", `Cannot mount ${JSON.stringify(mount.source)}: ${problem}`);
  if (!entryAt(join(root, source))) throw refuse("the project has no such path.");
  if (/^(\.\.|\.git)(\/|$)/i.test(target) || (target === "." && source !== ".")) {
    throw refuse(`${JSON.stringify(mount.target)} is no place for it. Use a target like /data.`);
  }
  if (
    source !== "." &&
    source !== target &&
    (isWithin(source, target) || isWithin(target, source))
  ) {
    throw refuse("its source and target lie inside one another. Choose another target.");
  }
  return { ...mount, source, target };
}

/** The folders that a mount is made from. */
export interface MountPlaces {
  readonly root: string;
  /** The workspace's own copy of `root`. */
  readonly project: string;
  readonly dir: string;
  readonly mirror: Mirror;
}

/** Copies in a source that the snapshot lacks, such as an ignored folder, and returns its path. */
export async function addSource(mount: Mount, places: MountPlaces): Promise<string | undefined> {
  const source = confine(places.project, mount.source);
  if (entryAt(source)) return undefined;
  await copyDetached(join(places.root, mount.source), source, places.mirror);
  return source;
}

/** Shows a mount's source at its target. Returns the paths that are no part of the step's work. */
export async function addTarget(mount: Mount, places: MountPlaces): Promise<string[]> {
  const { project, dir, mirror } = places;
  const source = confine(project, mount.source);
  const target = mount.target === "." ? dir : confineEntry(dir, mount.target);
  const added = isReadOnly(mount) || source !== target ? [target] : [];
  if (source === target) return added;

  await removeFolder(target, places.root);
  if (isReadOnly(mount) && !isWithin(source, target)) {
    await copyDetached(source, target, mirror);
  } else {
    // Through a link, changes reach the patch under the source's name.
    await mkdir(dirname(target), { recursive: true });
    linkTo(source, target);
  }
  return added;
}
