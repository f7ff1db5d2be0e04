import { describe, expect, test } from "vitest";
import cases from "../../test/decisions.json" with { type: "json" };
import { makeProject, policyOf } from "../../test/project.js";

const root = makeProject({ ...cases.tree, files: [...cases.tree.files, ".git/config"] });

describe.each(cases.groups)("$name", ({ permissions, expect: expected }) => {
  const rows = Object.entries(expected).flatMap(([verdict, calls]) =>
    calls.map((call) => [verdict, call]),
  );

  test.each(rows)("%s %j", (verdict, call) => {
    const decision = policyOf({ permissions }, { root }).decide(call.replace("{root}", root));
    expect(decision).toMatchObject({ verdict, rule: expect.any(String) });
    expect(decision.hint === null).toBe(verdict === "allow");
  });
});
