import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { makeProject } from "../../packages/core/test/project.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const read = (file) => readFileSync(join(ROOT, file), "utf8");
const { scripts } = JSON.parse(read("package.json"));
const core = (file) => `packages/core/src/${file}`;
const from = (specifier) => `import { value } from "${specifier}"; console.log(value);`;

const TARGETS = [
  ...["index.ts", "limits.ts"].map(core),
  ..."tools policy shell diff lint system internal"
    .split(" ")
    .map((name) => core(`${name}/index.ts`)),
  ...["claude", "runtime", "discovery"].map((name) => `packages/${name}/src/index.ts`),
];

const RIGHT = {
  [core("policy/down.ts")]: from("../shell/index.js"),
  [core("tools/root-file.ts")]: from("../limits.js"),
  [core("tools/up.test.ts")]: from("../policy/index.js"),
  [core("internal/system.ts")]: from("../system/index.js"),
  "packages/pipeline/src/runtime.ts": from("@personakit/runtime"),
  "packages/mcp/src/core.ts": from("@personakit/core/internal"),
  "apps/cli/src/adapter.ts": from("@personakit/claude"),
};

const WRONG = {
  [core("shell/deep/up.ts")]: from("../../policy/index.js"),
  [core("tools/type.ts")]: 'import type { Type } from "../policy/index.js"; export type A = Type;',
  [core("tools/dynamic.ts")]: 'await import("../policy/index.js");',
  [core("tools/re-export.ts")]: 'export { value } from "../policy/index.js";',
  [core("tools/through-index.ts")]: from("../index.js"),
  [core("tools/own-package.ts")]: from("@personakit/core"),
  [core("root-file.ts")]: from("./tools/index.js"),
  [core("lint/diff.ts")]: from("../diff/index.js"),
  [core("diff/lint.ts")]: from("../lint/index.js"),
  [core("formats/policy.ts")]: from("../policy/index.js"),
  [core("policy/system.ts")]: from("../system/index.js"),
  [core("unlisted/tools.ts")]: from("../tools/index.js"),
  [core("tools/package.ts")]: from("@personakit/discovery"),
  "packages/runtime/src/adapter.ts": from("@personakit/claude"),
  "packages/pipeline/src/skips-runtime.ts": from("@personakit/discovery"),
  "packages/mcp/src/relative.ts": from("../../claude/src/index.js"),
  "packages/mcp/src/unknown.ts": from("@personakit/absent"),
  "packages/unlisted/src/runtime.ts": from("@personakit/runtime"),
};

/** Runs the lint script's own command line on a small repository with these files. */
function lintImports(files) {
  const copied = ["tsconfig.json", "tsconfig.base.json"].map((file) => [file, read(file)]);
  const targets = TARGETS.map((file) => [file, "export const value = 1; export type Type = 1;"]);
  const root = makeProject({
    files: { ...Object.fromEntries([...copied, ...targets]), ...files },
    links: { scripts: join(ROOT, "scripts") },
  });
  const PATH = [join(ROOT, "node_modules/.bin"), dirname(process.execPath), process.env.PATH];
  const env = { PATH: PATH.join(delimiter), NO_COLOR: "1" };
  return spawnSync(scripts["lint:imports"], { shell: true, cwd: root, env, encoding: "utf8" });
}

test("imports that follow the direction pass", () => {
  expect(lintImports(RIGHT)).toMatchObject({ status: 0, stderr: "" });
});

test("each import against the direction fails the lint", () => {
  const { status, stdout } = lintImports({ ...RIGHT, ...WRONG });
  expect(new Set(stdout.match(/\S+(?= →)/g))).toEqual(new Set(Object.keys(WRONG)));
  expect(status).toBeGreaterThan(0);
  expect(scripts.lint).toContain("&& npm run lint:imports");
});
