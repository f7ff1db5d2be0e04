import { expect, test } from "vitest";
import { md, tools, world } from "../test/world.js";

const agent = "app/.claude/agents/file.md";

test("an unquoted colon in the description loads, with a warning and its line", () => {
  const w = world({ [agent]: md("name: a\ndescription: Checks two things: style and tests") });
  expect(w.find("a").persona.description).toBe("Checks two things: style and tests");
  expect(w.list().diagnostics).toMatchObject([{ severity: "warning", line: 3 }]);
});

test.each(["\\n", "\n"])(
  "examples in one description (%j) break neither it nor its folder",
  (gap) => {
    const w = world({
      [agent]: md(
        `name: a\ndescription: Triage. Examples:${gap}<example>user: hi</example>\ntools: Read`,
      ),
      "app/.claude/agents/good.md": md("tools: Grep"),
    });
    expect([w.listed("a"), w.find("a"), w.listed("good")].map(tools)).toEqual([
      ["Read"],
      ["Read"],
      ["Grep"],
    ]);
  },
);

test("several patterns in one bracket stay one rule, with a warning that offers two", () => {
  const w = world({ [agent]: md("name: a\ntools: Grep, Bash(ls:*, pwd)") });
  expect(tools(w.find("a"))).toEqual(["Grep", "Bash(ls:*, pwd)"]);
  expect(w.list().diagnostics[0].message).toMatch(/Bash\(ls:\*\).*Bash\(pwd\)/);
});

test.each([
  ["a BOM", (text) => `\uFEFF${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["trailing spaces", (text) => text.replaceAll("\n", "  \n")],
  ["a leading blank line", (text) => `\n${text}`],
])("a file saved with %s gives the same persona", (_, save) => {
  const w = world({
    [agent]: save(md("name: réviseur\ndescription: Relit à fond\ntools: Read", "Ça va.")),
  });
  for (const found of [w.find("réviseur"), w.listed("réviseur")]) {
    expect(found.persona).toMatchObject({
      description: "Relit à fond",
      prompt: "Ça va.",
      diagnostics: [],
    });
    expect(tools(found)).toEqual(["Read"]);
  }
});
