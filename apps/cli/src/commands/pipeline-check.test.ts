import { expect, test } from "vitest";
import { project } from "../../test/cli.js";

const pipeline = (more = {}) =>
  JSON.stringify({
    description: "Looks around",
    steps: [
      { id: "look", persona: "navigator", exec: { source: "Look." }, outputs: ["a.json"], ...more },
    ],
  });
const FILES = {
  ".agents/pipelines/good.yaml": pipeline(),
  ".agents/pipelines/routed.yaml": pipeline({ edges: [] }),
  ".agents/pipelines/schema.yaml": pipeline({
    handover: { contract: { type: "json_schema", schema: '{"type":"text"}' } },
  }),
  ".agents/pipelines/parent.yaml": "steps: [{id: call, pipeline: good}, {id: ok, gate: {}}]",
  ".agents/pipelines/broken.yaml": "steps: [",
};

test("pipeline list marks what is unsupported, and names a file that does not load", () => {
  const { stdout, stderr } = project(FILES).run(["pipeline", "list"]);
  expect(stdout).toMatch(/^good +Looks around$/m);
  expect(stdout).toMatch(/^routed +\(unsupported\)/m);
  expect(stderr).toContain("broken.yaml");
});

test.each([
  ["good", 0, "look: navigator; its reply becomes a.json"],
  ["routed", 1, "`edges`"],
  ["schema", 1, "its schema cannot be used"],
  ["parent", 0, "call: the pipeline good\n  ok: a gate"],
  ["broken", 2, "broken.yaml"],
])("pipeline check %s exits with %i", (name, code, said) => {
  const { stdout, stderr, status } = project(FILES).run(["pipeline", "check", name]);
  expect(stdout + stderr).toContain(said);
  expect(status).toBe(code);
});

test("a root that is no folder is bad usage, not an empty list", () => {
  const { status, stderr } = project(FILES).run(["pipeline", "list", "--root", "nope"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("is not a folder")]);
});
