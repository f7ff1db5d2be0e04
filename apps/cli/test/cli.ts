import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { repositoryFiles } from "../../../packages/core/test/repository.js";

export const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));

export const WRITER = `---
name: writer
description: Writes the docs
permissions:
  allowed_tools: [Read, "Write(docs/**)"]
  ask: [WebSearch]
  deny: ["Read(.env)"]
---
You write the docs.
`;

/** A temporary project that holds writer.md and the given files, and ways to run the CLI in it. */
export function project(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-cli-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries({
    ...repositoryFiles(),
    "writer.md": WRITER,
    ...files,
  })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const env = { PATH: process.env.PATH, HOME: join(root, "home") };
  return {
    root,
    run: (args, { cwd = ".", input = "", ...options } = {}) =>
      spawnSync(process.execPath, [main, ...args], {
        cwd: join(root, cwd),
        env: { ...env, ...options.env },
        input,
        encoding: "utf8",
      }),
    start: (args) => spawn(process.execPath, [main, ...args], { cwd: root, env }),
  };
}

export const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
