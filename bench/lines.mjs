import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { temporaryProject } from "./setup.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The shell lines to judge, as `{ command, cwd }`, and a name for them. None is ever run. */
export function loadLines() {
  const named = process.env.BENCH_LINES;
  const file = named ?? here("../../shared/corpus/commands.jsonl");
  const isReal = named !== undefined || existsSync(file);
  const lines = isReal
    ? readFileSync(file, "utf8").trim().split("\n").map(JSON.parse)
    : readFileSync(here("../packages/core/test/ordinary-lines.txt"), "utf8")
        .split("\n")
        .filter((line) => !/^(?:$|# [LT]|\[[a-z])/.test(line))
        .map((line) => ({ command: line.replaceAll("⏎", "\n") }));
  const count = lines.length.toLocaleString("en-US");
  return { lines, source: `${count} ${isReal ? "real" : "hand-written"} lines` };
}

/** The paths of `count` files beneath a folder, `perFolder` in each of its folders. */
export function filesIn(top, count, perFolder) {
  return Array.from({ length: count }, (_, n) => {
    const folder = Math.floor(n / perFolder);
    return `${top}/part-${Math.floor(folder / 20)}/unit-${folder % 20}/module-${n}.ts`;
  });
}

/** Puts lines in a repository with 2,000 files of its own and 20,000 of dependencies. */
export function inProject(lines, home) {
  const folders = new Set(lines.map(({ cwd = "" }) => cwd));
  const root = temporaryProject([
    ...`.env .env.example .git/HEAD .git/config .github/workflows/ci.yml README.md package.json
      go.mod notes.txt src/a.ts src/b.ts docs/a.md`.split(/\s+/),
    ...[...folders].map((cwd) => join(cwd, "README.md")),
    ...["src", "cmd", "packages", "tests", "docs"].flatMap((top) => filesIn(top, 400, 10)),
    ...filesIn("node_modules", 20_000, 10),
  ]);
  writeFileSync(join(root, ".gitignore"), ".env\nnode_modules\n");
  const placed = lines.map(({ command, cwd = "" }) => ({
    command: command.replaceAll("/home/user", home).replaceAll("{root}", root),
    cwd: join(root, cwd),
  }));
  return { root, lines: placed };
}
