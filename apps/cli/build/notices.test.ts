import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { main, project } from "../test/cli.js";
import { writeNotices } from "./notices.js";

const library = (folder, name, version, files) => ({
  [`${folder}/${name}/package.json`]: JSON.stringify({ name, version, license: "MIT" }),
  [`${folder}/${name}/index.js`]: "console.log(1);",
  ...Object.fromEntries(
    Object.entries(files).map(([file, text]) => [`${folder}/${name}/${file}`, text]),
  ),
});

async function noticesOf(files) {
  const { root } = project(files);
  const file = join(root, "notices.txt");
  const entryPoints = [join(root, "app.js")];
  const plugins = [writeNotices(file)];
  await build({ entryPoints, plugins, bundle: true, write: false, logLevel: "silent" });
  return readFileSync(file, "utf8");
}

test("has the licence and notice of each bundled version, and of no other package", async () => {
  const notices = await noticesOf({
    "app.js": 'import "outer"; import "inner";',
    ...library("node_modules", "outer", "1.0.0", {
      "index.js": 'import "inner"; console.log(1);',
      "LICENSE.md": "Outer terms",
      NOTICE: "Outer notice",
    }),
    ...library("node_modules/outer/node_modules", "inner", "1.0.0", { license: "Old terms" }),
    ...library("node_modules", "inner", "2.0.0", { LICENCE: "New terms" }),
    ...library("node_modules", "unused", "1.0.0", { LICENSE: "Unused terms" }),
  });
  expect(
    notices
      .trimEnd()
      .split(/\n\n-+\n\n/)
      .slice(1),
  ).toEqual([
    "inner 1.0.0 (MIT)\n\nOld terms",
    "inner 2.0.0 (MIT)\n\nNew terms",
    "outer 1.0.0 (MIT)\n\nOuter terms\n\nOuter notice",
  ]);
});

test("a bundled package with no licence text fails the build", async () => {
  const files = { "app.js": 'import "bare";', ...library("node_modules", "bare", "1.0.0", {}) };
  await expect(noticesOf(files)).rejects.toThrow("bare is in the bundle");
});

test("the built command has notices for its own dependencies and for the libraries'", () => {
  const notices = readFileSync(join(dirname(main), "THIRD-PARTY-NOTICES.txt"), "utf8");
  const names = notices.match(/^\S+(?= \d\S* \(.+\)$)/gm);
  expect(names).toEqual(
    expect.arrayContaining(["brace-expansion", "commander", "js-yaml", "nunjucks", "unbash"]),
  );
  expect(names.filter((name) => name.includes("personakit"))).toEqual([]);
});
