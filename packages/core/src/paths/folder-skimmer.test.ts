import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { makeProject, permit } from "../../test/project.js";
import { nodeFileSystem, stampOfListing } from "../file-system.js";

const FILES = ["lib/a/b/c.ts", "lib/a/d.ts", "other/.env"];
const DENY = ["Read(**/.env*)", "Read(lib/a/private/*)", "Read(**/*.k[ea]y)"];
const SEARCH = "Bash(grep -R x lib)";

afterEach(() => vi.useRealTimers());

/** A project whose folders are old enough to be remembered. */
async function settledProject() {
  const root = makeProject({ files: FILES });
  const isSettled = (folder) => stampOfListing(nodeFileSystem, `${root}/${folder}`) !== undefined;
  await vi.waitUntil(() => ["lib", "lib/a", "lib/a/b"].every(isSettled), { timeout: 60_000 });
  return root;
}

test.each([
  ["a new file", (root) => writeFileSync(`${root}/lib/a/b/.env.local`, "")],
  ["a new name", (root) => renameSync(`${root}/lib/a/d.ts`, `${root}/lib/a/d.key`)],
  ["a folder's new name", (root) => renameSync(`${root}/lib/a/b`, `${root}/lib/a/private`)],
  ["a link", (root) => symlinkSync("../../other", `${root}/lib/a/link`)],
  [
    "a folder in another's place",
    (root) => {
      rmSync(`${root}/lib/a/b`, { recursive: true });
      renameSync(`${root}/other`, `${root}/lib/a/b`);
    },
  ],
])("%s is seen by the next decision", async (_, change) => {
  const root = await settledProject();
  const { verdict } = permit(["Bash"], DENY, { root });
  expect([verdict(SEARCH), verdict(SEARCH)]).toEqual(["allow", "allow"]);
  change(root);
  // Later on, only the folder's times can show the change.
  vi.setSystemTime(Date.now() + 60_000);
  expect(verdict(SEARCH)).toBe("deny");
});

test("a folder that has only just changed is not remembered", () => {
  const root = makeProject();
  vi.setSystemTime(Date.now());
  mkdirSync(`${root}/new`);
  expect(stampOfListing(nodeFileSystem, root)).toBeUndefined();
});

test("a file system with a listing of its own is asked every time", async () => {
  const root = await settledProject();
  const extra = [];
  const fs = { ...nodeFileSystem, list: (path) => [...nodeFileSystem.list(path), ...extra] };
  const { verdict } = permit(["Bash"], DENY, { root, fs });
  expect(verdict(SEARCH)).toBe("allow");
  extra.push({ name: ".env", kind: "file" });
  expect(verdict(SEARCH)).toBe("deny");
});

test("a folder is refused just when a file beneath it is", () => {
  const names = ["a", "b.x", "c"];
  const files = names.flatMap((first) =>
    names.flatMap((second) => [`${first}/${second}/f.x`, `${first}/${second}/d/a`]),
  );
  const root = makeProject({ files });
  const parts = ["a", "c", "*", "**", "*.x", "?"];
  const patterns = parts.flatMap((first) =>
    parts.flatMap((second) => ["", "/*", "/f.x", "/d/"].map((end) => `${first}/${second}${end}`)),
  );
  for (const pattern of patterns) {
    const { verdict } = permit(["Read", "Bash"], [`Read(${pattern})`], { root });
    const denied = files.filter((file) => verdict(`Read(${file})`) === "deny");
    for (const folder of [".", "a", "c/a"]) {
      const holdsOne = denied.some((file) => folder === "." || file.startsWith(`${folder}/`));
      const isRefused = holdsOne || verdict(`Read(${folder})`) === "deny";
      expect(verdict(`Bash(grep -r x ${folder})`), `${pattern} in ${folder}`).toBe(
        isRefused ? "deny" : "allow",
      );
    }
  }
});
