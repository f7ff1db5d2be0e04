import { expect, test } from "vitest";
import { folderWith, step } from "../../test/pipeline-files.js";
import { findPipeline } from "./find-pipelines.js";

const JUDGE = { type: "llm_judge", criteria: ["Short"] };
const load = (contract) => {
  const steps = [step("a", { outputs: ["a.md"], handover: { contract } })];
  return findPipeline("p", { root: folderWith({ ".agents/pipelines/p.yaml": { steps } }) });
};

test.each([
  [{ type: "agent_review" }, "A judge needs `criteria`"],
  [{ ...JUDGE, criteria_path: "gone.md" }, "gone.md"],
  [{ ...JUDGE, threshold: 75 }, "at most 1"],
  [{ ...JUDGE, type: "agent_review", threshold: 1 }, "goes with `type: llm_judge`"],
  [{ ...JUDGE, context: [{ source: "artifact", artifact: "b.md" }] }, "an input or an output"],
  [{ type: "test_diff", test_func_pattern: "(" }, "must be a regular expression"],
  [{ type: "non_empty_file", criteria: ["Short"] }, "`criteria` is not a key here"],
])("%j is refused", (contract, message) => {
  expect(() => load(contract)).toThrow(message);
});

test.each([
  { ...JUDGE, token_budget: 5 },
  { ...JUDGE, context: [{ source: "git_diff", diff_base: "main" }] },
  { type: "test_count_baseline", base_ref: "main" },
])("%j warns of a key that does nothing", (contract) => {
  expect(load(contract).warnings).toMatchObject([{ code: "no-effect" }]);
});
