import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runGit } from "./git.js";

const INTERRUPTED_ONCE = '#!/bin/sh\n[ -e "$0.ran" ] || { : > "$0.ran"; kill -INT $$; }\n';

test.each([
  ["runs again", undefined, true],
  ["is left to a caller that can stop it", new AbortController().signal, false],
])("a git that Ctrl-C ends %s", async (_, signal, ok) => {
  const [root, bin] = [1, 2].map(() => mkdtempSync(join(tmpdir(), "git-interrupted-")));
  for (const dir of [root, bin]) onTestFinished(() => rmSync(dir, { recursive: true }));
  writeFileSync(join(bin, "git"), INTERRUPTED_ONCE, { mode: 0o755 });
  expect((await runGit(["ls-files"], { root, env: { PATH: bin }, signal })).ok).toBe(ok);
});
