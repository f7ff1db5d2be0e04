import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project, WRITER } from "../../test/cli.js";

test.each(["doc-writer", "404"])("the starter %s passes lint and its own tests", (name) => {
  const { run } = project();
  expect(run(["new", name]).stdout).toBe(`.mew/personas/${name}/PERSONA.md\n`);
  expect(run(["lint", "--strict"])).toMatchObject({ status: 0, stdout: "" });
  expect(run(["test", name])).toMatchObject({ status: 0, stdout: "6 passed, 0 failed.\n" });
});

test.each(["writer", "folder", "../up", "none"])(
  "%s is refused, and nothing is written",
  (name) => {
    const path = ".mew/personas/folder/PERSONA.md";
    const { root, run } = project({ [path]: WRITER });
    expect(run(["new", name]).status).toBe(2);
    expect(readFileSync(`${root}/${path}`, "utf8")).toBe(WRITER);
    expect(existsSync(`${root}/.mew/personas/${name}`)).toBe(name === "folder");
  },
);
