import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder with these files, removed after the test. Values other than text are saved as JSON. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pipeline-files-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, value] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof value === "string" ? value : JSON.stringify(value));
  }
  return root;
}

/** A prompt step for the navigator. */
export function step(id, more = {}) {
  return { id, persona: "navigator", exec: { type: "prompt", source: "Look." }, ...more };
}
