import { expect, test } from "vitest";
import { md, world } from "../test/world.js";
import { selectPersonas } from "./index.js";

const reader = md("tools: Read");
function select(files, selection = [], layout) {
  const { personas, diagnostics } = selectPersonas(selection, world(files, layout).options);
  return [
    ...personas.map(({ name }) => name),
    ...diagnostics.map((d) => `${d.severity} ${d.code}`),
  ];
}

test("by default, loose personas in the working folder are checked too", () => {
  const files = {
    "home/.claude/agents/mine.md": reader,
    "app/good.md": reader,
    "app/bad.md": md("tool_deny: [bash]"),
    "app/README.md": "tools: many\n",
    "app/post.md": md("title: Hello"),
    "app/SKILL.md": md("allowed-tools: Read"),
  };
  expect(select(files)).toEqual(["mine", "good", "error unknown-key"]);
});

test("a discovered file in the working folder counts once", () => {
  expect(select({ "app/personas/a.md": reader }, [], { cwd: "app/personas" })).toEqual(["a"]);
});

test.each([[[]], [["src"]], [["none"]]])("finding nothing in %j is an error", (selection) => {
  expect(select({ "app/src/a.ts": "" }, selection)).toEqual(["error no-personas"]);
});

test("a folder does not hide the persona of its name", () => {
  const files = {
    "app/.mew/personas/docs/PERSONA.md": reader,
    "app/docs/a.md": reader,
    "app/planner/b.md": reader,
  };
  expect(select(files, ["docs"])).toEqual(["docs"]);
  expect(select(files, ["./docs"])).toEqual(["a"]);
  expect(select(files, ["planner"])).toEqual(["b", "planner"]);
});

test.each([[[]], [["dev"]]])("in %j, a file that its neighbour hides is reported", (selection) => {
  const [first, second] = ["app/.mew/personas/dev/PERSONA.md", "app/.agents/personas/dev.md"];
  const check = (files) => select(files, selection);
  expect(check({ [first]: reader, [second]: reader })).toEqual(["dev", "warning shadowed-file"]);
  expect(check({ [first]: md("extends: dev"), [second]: reader })).toEqual(["dev"]);
  for (const other of ["home/.agents/personas/dev.md", "app/.claude/agents/dev.md"])
    expect(check({ [first]: reader, [other]: reader })).toEqual(["dev"]);
});
