import { constants, copyFileSync } from "node:fs";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { PersonaError } from "@personakit/core";
import { placeWhole } from "../state/whole-file.js";
import { confine, confineEntry, entryAt } from "./paths.js";

/** Copies a file into a workspace, in place of any file or link there. Returns where it went. */
export async function putFile(dir: string, path: string, fromFile: string): Promise<string> {
  const target = confineEntry(dir, path);
  await mkdir(dirname(target), { recursive: true });
  await rm(target, { force: true });
  await copyFile(fromFile, target, constants.COPYFILE_EXCL);
  return target;
}

/** Copies a regular file out of a workspace. False if it is absent. */
export async function takeFile(dir: string, path: string, toFile: string): Promise<boolean> {
  const source = confine(dir, path);
  const entry = entryAt(source);
  if (!entry) return false;
  if (!entry.isFile()) {
    throw PersonaError.of(
      "workspace-output",
      `The output ${JSON.stringify(path)} is not a regular file. Declare each file by its own path.`,
    );
  }
  placeWhole(toFile, (draft) => copyFileSync(source, draft));
  return true;
}
