import { expect, test } from "vitest";
import { command, output, read, scriptedRun } from "../../test/scripted-run.js";

const RESULT = { pr: "u/1", issues: [{ url: "u/2", title: "Two" }, { url: "u/3" }] };
const from = (type, json_path, rest) => ({ type, extract_from: "out.json", json_path, ...rest });
const step = (rest) =>
  command("work", `echo '${JSON.stringify(RESULT)}' > out.json`, {
    ...output("out.json"),
    ...rest,
  });

test("outcomes are recorded even if the step then fails, and a missing one is a warning", async () => {
  const outcomes = [
    from("pr", ".pr", { extract_from: "gone.json" }),
    from("issue", ".issues[*].url", { json_path_label: ".title" }),
    from("url", ".nothing"),
    from("typo", ".pr"),
    from("file"),
  ];
  const handover = { contract: { type: "non_empty_file", source: "absent" } };
  const { run, events } = scriptedRun([step({ outcomes, handover })]);
  const [{ status, outcomes: found }] = (await run()).steps;
  expect([status, JSON.parse(read(found.pop().value))]).toEqual(["failed", RESULT]);
  expect(found).toEqual([
    { label: "Pull request", value: "u/1" },
    { label: "Two", value: "u/2" },
    { label: "Issue", value: "u/3" },
  ]);
  expect(events.flatMap(({ diagnostic }) => diagnostic?.message ?? [])).toEqual([
    expect.stringContaining("`type` must be one of pr"),
    expect.stringContaining("out.json has no .nothing"),
  ]);
});

test("outcomes are no part of what a resume compares", async () => {
  const { run, define } = scriptedRun([step()]);
  await run();
  define([step({ outcomes: [from("pr", ".pr")] })]);
  expect((await run({ resume: true })).status).toBe("completed");
});
