import { expect, test } from "vitest";
import { project } from "../../test/cli.js";

const persona = (body) =>
  `---\nname: a\nmew:\n  template: true\n  model: z-ai/glm\n  tools: [read, bash]\n  tools_deny: [bash]\n---\n${body}\n`;
const FACTS = persona("{{ model_id }} {{ provider_id }} {{ tools }} {{ denied_tools }}");

test("takes its variables from the persona", () => {
  const { status, stdout, stderr } = project({ "a.md": FACTS }).run(["render", "a.md"]);
  expect([status, stdout, stderr]).toEqual([0, 'glm z-ai ["read"] ["bash"]\n', ""]);
});

test("uses a context file as given, BOM and all", () => {
  const { run } = project({
    "a.md": FACTS,
    "c.json": '\uFEFF{"model_id":"m","tools":["z","bash"]}',
  });
  expect(JSON.parse(run(["render", "a.md", "--context", "c.json", "--json"]).stdout)).toEqual({
    prompt: 'm z-ai ["z", "bash"] ["bash"]',
    diagnostics: [],
  });
});

test("prints a broken template as written, and names the line in the file", () => {
  const { run } = project({ "a.md": persona("Hi\n{{ nope }}") });
  const { status, stdout, stderr } = run(["render", "a.md"]);
  expect([status, stdout]).toEqual([0, "Hi\n{{ nope }}\n"]);
  expect(stderr).toMatch(/a\.md:10: warning: "nope" is not defined/);
});

test.each(["{", "[]", "null", '{"tools":"read"}'])("refuses the context %s", (json) => {
  const { run } = project({ "a.md": FACTS, "c.json": json });
  const { status, stdout, stderr } = run(["render", "a.md", "--context", "c.json"]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^c\.json: error: .*Write one JSON object/);
});
