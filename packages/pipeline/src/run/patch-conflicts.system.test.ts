import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../test/pipeline-files.js";
import { command, commitAll, scriptedRun } from "../../test/scripted-run.js";
import { findConflicts } from "./patch-conflicts.js";

test("a run names the patches that conflict, and no others", async () => {
  const { conflicts } = await scriptedRun([
    command("a", "echo a >> app.txt; echo a > 'né w'; echo a > place"),
    command("b", "echo b >> app.txt"),
    command("c", "printf '\\0' > 'né w'; mkdir place; echo c > place/file"),
    command("d", "echo d > own"),
  ]).run();
  expect(conflicts).toEqual([
    { file: "app.txt", steps: ["a", "b"] },
    { file: "né w", steps: ["a", "c"] },
    { file: "place", steps: ["a", "c"] },
  ]);
});

test("two edits of one file conflict exactly when git cannot apply both", () => {
  const lines = Array.from({ length: 20 }, (_, n) => `line ${n}\n`);
  const root = folderWith({ file: lines.join("") });
  const git = commitAll(root, { PATH: process.env.PATH });
  const patch = (step, ...edit) => {
    writeFileSync(join(root, "file"), lines.toSpliced(...edit).join(""));
    git("diff", `--output=${step}`);
    return { step, path: join(root, step) };
  };
  const applies = (...both) => {
    writeFileSync(join(root, "file"), lines.join(""));
    try {
      for (const { path } of both) git("apply", "-q", path);
      return true;
    } catch {
      return false;
    }
  };
  const seen = new Set();
  for (const removed of [0, 1]) {
    const a = patch("a", 10, removed, "a\n");
    for (const at of [6, 7, 8, 10, 12, 13, 14]) {
      for (const edit of [[1], [0, "b\n"]]) {
        const b = patch("b", at, ...edit);
        const isFine = applies(a, b) && applies(b, a);
        expect(findConflicts([a, b]).length === 0, `${removed} ${at} ${edit}`).toBe(isFine);
        seen.add(isFine);
        rmSync(b.path);
      }
    }
  }
  expect(seen.size).toBe(2);
}, 30_000);
