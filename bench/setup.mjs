import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { createPolicy, nodeFileSystem, parsePersona } from "@personakit/core";

/** The built CLI. */
export const cli = fileURLToPath(new URL("../apps/cli/dist/main.js", import.meta.url));

/** The path of a file in fixtures/. */
export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** A file system with nothing in it, for the same work as an engine that only compares text. */
export const noLookup = { ...nodeFileSystem, stat: () => undefined };

/** Makes a folder of empty files, which lasts until the process ends. */
export function temporaryProject(paths) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-bench-")));
  process.once("exit", () => rmSync(root, { recursive: true }));
  for (const path of paths) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), "");
  }
  if (paths.includes(".git/HEAD")) {
    writeFileSync(join(root, ".git/HEAD"), "ref: refs/heads/main\n");
    for (const name of ["objects", "refs"])
      mkdirSync(join(root, ".git", name), { recursive: true });
  }
  return root;
}

/** Compiles a persona with these rules. */
export function policyOf({ allow, deny }, options) {
  const permissions = JSON.stringify({ allowed_tools: allow, deny });
  const text = `---\nname: bench\npermissions: ${permissions}\n---\nYou are measured.`;
  return createPolicy(parsePersona(text, { path: "bench.md" }), options);
}
