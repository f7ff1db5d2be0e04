import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { listPersonas } from "@personakit/discovery";
import { expect, test } from "vitest";
import { asScript } from "../build/as-script.js";
import { main, project } from "../test/cli.js";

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

test("a command's first run saves bytecode that V8 accepts", () => {
  const { dist, launcher, cache, node } = install();
  rmSync(cache);
  node(launcher, "check", "navigator", "Read(a)");
  const probe = `const [source, cachedData] = process.argv.slice(1).map((path) => fs.readFileSync(path));
    console.log(new vm.Script(source.toString("latin1"), { cachedData }).cachedDataRejected);`;
  expect(node("-e", probe, join(dist, "lib", "check.js"), cache).stdout).toBe("false\n");
});

test("verdicts are the same with a cache that is sound, unusable or missing", () => {
  const { launcher, cache, node } = install();
  const check = () => {
    const { status, stdout, stderr } = node(
      launcher,
      "check",
      "navigator",
      "Read(a)",
      "Bash(rm a)",
    );
    return { status, stdout, stderr };
  };
  const sound = check();
  expect(sound).toMatchObject({ status: 1, stdout: expect.stringMatching(/^allow.*^deny/ms) });
  writeFileSync(cache, "not bytecode");
  expect(check()).toEqual(sound);
  rmSync(cache);
  expect(check()).toEqual(sound);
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
