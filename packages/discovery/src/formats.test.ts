import { FORMATS } from "@personakit/core";
import { expect, test } from "vitest";
import { md, tools, world } from "../test/world.js";
import { findPersona, listPersonas, selectPersonas } from "./index.js";

const role = {
  name: "role",
  folders: [".roles"],
  matches: (path) => path.endsWith(".role"),
  read(text) {
    const { id, ...keys } = JSON.parse(text);
    return [{ name: id, keys }];
  },
};
const optionsFor = (files) => ({ ...world(files).options, formats: [role, ...FORMATS] });

test("a format's folders are searched, in the project and at home", () => {
  const options = optionsFor({
    "app/.roles/a.role": '{"id":"scout","extends":"base","tools":["Grep"]}',
    "app/.roles/notes.txt": "No persona.",
    "home/.roles/b.role": '{"id":"base","tools":["Read"]}',
  });
  for (const wanted of ["scout", ".roles/a.role"])
    expect(tools(findPersona(wanted, options)).sort()).toEqual(["Grep", "Read"]);
  const own = listPersonas(options).personas.filter(({ source }) => source !== "built-in");
  expect(own.map(({ persona, source }) => `${persona.name} ${source}`)).toEqual([
    "base user",
    "scout project",
  ]);
  expect(selectPersonas([".roles/"], options).personas.map(({ name }) => name)).toEqual(["scout"]);
  expect(() => findPersona("scout", { ...options, formats: undefined })).toThrow("no persona");
});

test("no namesake stands in for a broken file of that format", () => {
  const options = optionsFor({
    "app/.roles/a.role": '{"id":"scout","tools":[',
    "home/.claude/agents/scout.md": md("name: scout"),
  });
  expect(() => findPersona("scout", options)).toThrow("not valid as role");
  expect(findPersona("navigator", options).source).toBe("built-in");
});
