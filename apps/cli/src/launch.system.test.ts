import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { listPersonas } from "@personakit/discovery";
import { expect, test } from "vitest";
import { asScript } from "../build/as-script.js";
import { main, project } from "../test/cli.js";
import { readBytecode, saveBytecode } from "./bytecode-file.js";

/** A copy of the built command, in a folder whose name JSON and `replace` would both mangle. */
function install() {
  const { root } = project();
  const dist = join(root, 'a "$&" b');
  cpSync(dirname(main), dist, { recursive: true });
  const node = (...args) =>
    spawnSync(process.execPath, args, { cwd: root, env: { HOME: root }, encoding: "utf8" });
  const launcher = join(dist, "main.js");
  // The build may have run on another version of Node.
  node(launcher, "check", "navigator", "Read(a)");
  const cache = readdirSync(join(dist, "lib")).find(
    (name) => name.startsWith("check.js.") && name.includes(process.version),
  );
  return { root, dist, cache: join(dist, "lib", cache), launcher, node };
}

const edit = (change) => (file) => writeFileSync(file, change(readFileSync(file)));
const zero = (share) =>
  edit((bytes) => {
    const start = Math.floor((bytes.length - 4096) * share);
    return bytes.fill(0, start, start + 4096);
  });
const replaceWith = (make) => (file) => {
  rmSync(file);
  make(file);
};

/** Each with whether the bytecode still gets as far as V8. */
const DAMAGE = [
  ["missing", rmSync, false],
  ["empty", (file) => truncateSync(file), false],
  ["zeroed at its start", zero(0), false],
  ["zeroed in its first half", zero(0.2), false],
  ["zeroed in its second half", zero(0.7), false],
  ["all zeros", edit((bytes) => bytes.fill(0)), false],
  ["one bit off", edit((bytes) => bytes.fill(bytes.at(-1) ^ 1, bytes.length - 1)), false],
  ["cut to 8 bytes", (file) => truncateSync(file, 8), false],
  ["cut to 4 KB", (file) => truncateSync(file, 4096), false],
  ["one byte short", edit((bytes) => bytes.subarray(0, -1)), false],
  ["a folder", replaceWith(mkdirSync), false],
  ["a link to itself", replaceWith((file) => symlinkSync(file, file)), false],
  [
    "another script's",
    (file) => saveBytecode(file, () => new Script("1").createCachedData()),
    true,
  ],
];

test.each(DAMAGE)("a cache that is %s changes no verdict, and is rebuilt", (_, damage, passes) => {
  const { dist, launcher, cache, node } = install();
  const check = () => node(launcher, "check", "navigator", "Read(a)", "Bash(rm a)");
  const verdicts = { status: 1, stdout: expect.stringMatching(/^allow.*^deny/ms), stderr: "" };
  const files = readdirSync(join(dist, "lib"));
  damage(cache);
  expect(readBytecode(cache) !== undefined).toBe(passes);

  expect(check()).toMatchObject(verdicts);
  expect(readBytecode(cache).length).toBeGreaterThan(100_000);
  expect(readdirSync(join(dist, "lib"))).toEqual(files);

  // Only a cache that V8 accepts is left alone.
  const { mtimeMs } = statSync(cache);
  expect(check()).toMatchObject(verdicts);
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);
});

test("the hook's bytecode holds the shell analysis, even if its first call is a Read", () => {
  const { root, dist, launcher } = install();
  const caches = () =>
    readdirSync(join(dist, "lib"))
      .filter((name) => /^hook\.js\..*cache$/.test(name))
      .map((name) => join(dist, "lib", name));
  const savedAfter = (tool_name, tool_input) => {
    for (const cache of caches()) rmSync(cache);
    const input = JSON.stringify({ tool_name, tool_input });
    const options = { cwd: root, env: { HOME: root }, input };
    expect(spawnSync(process.execPath, [launcher, "hook", "reviewer"], options).status).toBe(0);
    return readBytecode(caches()[0]).length;
  };
  const afterShell = savedAfter("Bash", { command: "git status | head" });
  expect(savedAfter("Read", { file_path: "a" })).toBeGreaterThan(afterShell * 0.9);
});

test("a save that fails leaves no file behind", () => {
  const { root } = project();
  const files = readdirSync(root);
  saveBytecode(join(root, "a.cache"), () => {
    throw new Error("no room");
  });
  saveBytecode(join(root, "absent/a.cache"), () => Buffer.from("a"));
  expect(readdirSync(root)).toEqual(files);
});

test("every built-in equals what discovery parses from its file", () => {
  const { root, dist, launcher, node } = install();
  const source = fileURLToPath(new URL("../../../packages/discovery/personas", import.meta.url));
  const moved = (_key, value) =>
    typeof value === "string" ? value.replace(source, () => join(dist, "personas")) : value;
  const { personas } = listPersonas({ root, cwd: root, env: { HOME: root } });
  expect(personas.length).toBeGreaterThan(30);
  for (const { persona } of personas) {
    const shown = JSON.parse(node(launcher, "show", persona.name, "--json").stdout);
    expect(shown).toEqual(JSON.parse(JSON.stringify(persona, moved)));
  }
});

test("the bundle's import() goes to the launcher, and text that only mentions it stays", async () => {
  const script = await asScript('return [import("a.mjs"), "import(b)", /：/.test("：")];');
  const run = new Function(`return ${script}`)();
  const result = run(createRequire(import.meta.url), "/cli.js", (name) => `loaded ${name}`);
  expect(result).toEqual(["loaded a.mjs", "import(b)", true]);
  expect(script).toMatch(/^[\n -~]*$/);
});
