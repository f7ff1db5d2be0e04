import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

/** The text of the one log in a home folder. */
export function onlyLog(home) {
  const folder = join(home, ".local/state/personakit/logs");
  const names = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  expect(names).toHaveLength(1);
  return readFileSync(join(folder, names[0]), "utf8");
}
