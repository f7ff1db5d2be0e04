import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../test/pipeline-files.js";
import { commitAll, endsOf, read } from "../../test/scripted-run.js";
import { findPipeline, runPipeline } from "../index.js";

// The first release made this run. Its second step failed, in the workspace of the first.
const { project, run } = JSON.parse(
  readFileSync(new URL("../../test/run-folder-v1.json", import.meta.url), "utf8"),
);

test("a run folder of version 1 resumes in its shared workspace", async () => {
  const { "draft.txt": _, ...committed } = project;
  const root = folderWith(committed);
  const home = folderWith();
  // The run's snapshot names the commit, so that must come out the same.
  const date = "2027-01-01T00:00:00Z";
  const env = { PATH: process.env.PATH, HOME: home };
  const git = commitAll(root, { ...env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  const dir = join(home, "run");
  mkdirSync(join(dir, "snapshot", "refs"), { recursive: true });
  const places = { "<root>": root, "<run>": dir, "<tmp>": tmpdir() };
  for (const [name, file] of Object.entries(run)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    const content = file.base64
      ? Buffer.from(file.base64, "base64")
      : file.replace(/<(?:root|run|tmp)>/g, (mark) => places[mark]);
    writeFileSync(join(dir, name), content);
  }

  const started = [];
  const result = await runPipeline(findPipeline("flow", { root }), {
    resume: dir,
    env: { ...env, READY: "yes" },
    onEvent: ({ type, step }) => type === "step-started" && started.push(step),
  });
  expect(endsOf(result), JSON.stringify(result.steps)).toEqual({
    edit: "completed hello",
    finish: "completed",
    // Only the snapshot still has the uncommitted draft.
    look: "completed one edit hello draft",
  });
  expect(started).toEqual(["finish", "look"]);
  git("apply", ...result.patches.map(({ path }) => path));
  expect(read(join(root, "app.txt"))).toBe("one\nedit\nhello\n");
});
