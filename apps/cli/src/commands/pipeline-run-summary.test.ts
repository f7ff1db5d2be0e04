import { expect, test, vi } from "vitest";
import * as terminal from "../terminal.js";
import { showSummary } from "./pipeline-run-summary.js";

function summaryOf(status, steps, rest = {}) {
  const lines = [];
  vi.spyOn(terminal, "print").mockImplementation((text, label) =>
    lines.push((label?.text ?? "") + text),
  );
  const filled = steps.map((step) => ({ status: "completed", artifacts: [], ...step }));
  const result = { status, dir: "/run", steps: filled, patches: [], conflicts: [], ...rest };
  showSummary(result, { name: "flow" });
  return lines;
}

test("1,000 items take a screen, and nothing that went wrong is hidden", () => {
  const items = Array.from({ length: 1000 }, (_, n) => ({
    id: `fix[${n}]/test#1`,
    artifacts: [`/run/${n}`],
    refusals: ["No pushing."],
    outcomes: [{ label: "PR", value: `https://example.com/${n}` }],
    ...(n === 700 && { brokenContracts: ["json_schema: not\nJSON"] }),
    ...(n > 997 && { status: "failed", error: "It broke." }),
  }));
  const lines = summaryOf("completed", [{ id: "fix" }, ...items], {
    patches: items.map(({ id }) => ({ step: id, path: `/run/${id}.patch` })),
    conflicts: [{ file: "app.txt", steps: items.map(({ id }) => id) }],
  });
  expect(lines.length).toBeLessThan(40);
  expect(lines).toEqual(
    expect.arrayContaining([
      "mixed      fix[*]/test#*: 998 completed, 2 failed",
      "  fix[0]/test#1: PR: https://example.com/0",
      "  and 990 more",
      "  fix[0]/test#1, fix[1]/test#1, fix[2]/test#1 and 997 more: No pushing.",
      "  fix[700]/test#1: json_schema: not JSON",
      "  fix[998]/test#1, fix[999]/test#1: It broke.",
      "  git apply '/run/fix[0]/test#1.patch'",
      "  app.txt: fix[0]/test#1, fix[1]/test#1, fix[2]/test#1 and 997 more",
      "The whole result is in /run/result.json",
    ]),
  );
  expect(lines.at(-1)).toContain(
    "The run completed, with 2 failed steps in 2 items, 1 broken contract, 1000 refusals and 1 patch conflict.",
  );
});

const failed = { status: "failed" };
test.each([
  ["completed", [{ id: "a" }, { id: "a/a#1", ...failed, rework: "b" }], "The run completed. "],
  [
    "completed",
    [
      { id: "a", ...failed },
      { id: "a/b", ...failed },
    ],
    "with 1 failed step. ",
  ],
  ["completed", [{ id: "a[0]/b", status: "rejected" }], "with 1 rejection in 1 item. "],
  ["rejected", [{ id: "a", status: "rejected" }], "as rejected: a found that the work is not"],
  ["failed", [{ id: "a", ...failed }], "To continue: persona pipeline run flow --resume /run"],
])("the last line of a %s run, case %#", (status, steps, said) => {
  expect(summaryOf(status, steps).at(-1)).toContain(said);
});
