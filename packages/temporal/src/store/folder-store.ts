import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, open, readdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Store } from "./store.js";

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
  return undefined;
}

/** A store in a folder. One that it has to make is private to the user. */
export async function folderStore(root: string): Promise<Store> {
  await mkdir(root, { recursive: true, mode: 0o700 });
  await mkdir(join(root, "drafts"), { recursive: true });
  return {
    async put(key, value) {
      const draft = join(root, "drafts", randomUUID());
      try {
        await ("file" in value ? copyFile(value.file, draft) : writeFile(draft, value));
        await mkdir(dirname(join(root, key)), { recursive: true });
        await rename(draft, join(root, key));
      } catch (error) {
        await rm(draft, { force: true });
        throw error;
      }
    },
    get: (key) => open(join(root, key)).then((file) => file.createReadStream(), unlessAbsent),
    has: async (key) => existsSync(join(root, key)),
    async list(folder) {
      const names = (await readdir(join(root, folder)).catch(unlessAbsent)) ?? [];
      return names
        .sort()
        .slice(0, 1000)
        .map((name) => `${folder}/${name}`);
    },
    remove: (key) => rm(join(root, key), { force: true }),
  };
}
