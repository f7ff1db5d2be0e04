// The `persona` command, installed in each way that docs/getting-started/install.md describes.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { CLAUDE, createWorld } from "../../packages/claude/test/world.js";
import { install, PACKAGES, ROOT, readmeBlock, run, tarballOf } from "./tools.mjs";

const scratch = inject("scratch");
const cli = PACKAGES.find(({ bin }) => bin);

const TARBALL = tarballOf(scratch, cli);
/** This installs the last commit, without the changes in the working tree. */
const GIT_URL = `git+${pathToFileURL(ROOT).href.slice(0, -1)}`;

const PERSONA = "---\nname: writer\ntools: [Read, 'Write(docs/**)']\n---\nYou write.\n";

const ADAPTER = `export default {
  contract: 1,
  name: "echo",
  compile: () => ({ limits: [] }),
  async *run(launch, { prompt }) {
    const reply = launch.systemPrompt({ tools: [] }).trim() + " " + prompt;
    yield { type: "done", status: "completed", reply };
  },
};`;

/** Runs a copy of the demo, in a tree where the command that it starts is `persona`. */
function runDemo(persona) {
  const tree = mkdtempSync(join(scratch, "demo-"));
  const [from, to] = [ROOT, tree].map((base) => join(base, "examples/demo"));
  for (const file of ["demo.mjs", "step.mjs", "reader.md"])
    cpSync(join(from, file), join(to, file));
  symlinkSync(join(from, "node_modules"), join(to, "node_modules"));
  mkdirSync(join(tree, "apps/cli/dist"), { recursive: true });
  symlinkSync(persona, join(tree, "apps/cli/dist/main.js"));
  return run(process.execPath, ["demo.mjs"], { cwd: to });
}

describe.each([
  ["a tarball into a project", [TARBALL], "node_modules/.bin"],
  ["a tarball globally", ["--global", TARBALL], "bin"],
  ["a git URL globally", ["--global", GIT_URL], "bin"],
])("persona, installed from %s", (_, args, bin) => {
  let persona;
  beforeAll(async () => {
    persona = join(await install(scratch, args), bin, "persona");
    expect(realpathSync(persona).startsWith(scratch)).toBe(true);
  });

  test("serves a read and refuses a write of the real filesystem server", async () => {
    expect(await runDemo(persona)).toContain("The read was served, the write was refused");
  });

  test("holds a hook's call to a pattern, whose engine is a file of its own", () => {
    const cwd = mkdtempSync(join(scratch, "hook-"));
    const rule = "{ rule: note, when: { word: { pattern: q.* } } }";
    writeFileSync(join(cwd, "p.md"), `---\npermissions: { allowed_tools: [${rule}] }\n---\n`);
    const [quince, pear] = ["quince", "pear"].map((word) => {
      const input = JSON.stringify({ tool_name: "note", tool_input: { word } });
      const env = { PATH: process.env.PATH, HOME: cwd };
      return JSON.parse(execFileSync(persona, ["hook", "p.md"], { cwd, env, input }))
        .hookSpecificOutput;
    });
    expect([quince.permissionDecision, pear.permissionDecision]).toEqual([undefined, "deny"]);
  });

  test("carries the licences of the packages in its bundle", () => {
    const notices = join(dirname(realpathSync(persona)), "THIRD-PARTY-NOTICES.txt");
    expect(readFileSync(notices, "utf8")).toMatch(/^commander \d/m);
  });

  test("prints what its README shows", async () => {
    const { root, env } = await createWorld();
    const [, line, shown] = /^\$ persona (.*?)\n(.*)/s.exec(
      readmeBlock(join(ROOT, "apps/cli"), "console"),
    );
    const args = line.replaceAll("'", "").split(" ");
    expect(await run(persona, args, { cwd: root, env })).toBe(shown);
  });

  test("finds Claude Code on PATH, and holds it to the persona", async () => {
    const write = (name) => ({ tool: "Write", input: { file_path: name, content: "Text" } });
    const world = await createWorld([write("docs/a.md"), write("b.md"), "Wrote one."], {
      "writer.md": PERSONA,
    });
    symlinkSync(CLAUDE, join(world.bin, "claude"));
    const place = { cwd: world.root, env: world.env };
    expect(await run(persona, ["run", "writer.md", "-p", "Go"], place)).toBe("Wrote one.\n");
    expect(["docs/a.md", "b.md"].filter(world.exists)).toEqual(["docs/a.md"]);
  });

  test.each(["./echo.mjs", "echo-adapter"])("loads the adapter %s", async (adapter) => {
    const { root, env } = await createWorld([], {
      "plain.md": "---\nname: plain\ndescription: No limits\n---\nHello,\n",
      "echo.mjs": ADAPTER,
      "node_modules/echo-adapter/package.json": '{ "exports": { "import": "./index.mjs" } }',
      "node_modules/echo-adapter/index.mjs": ADAPTER,
    });
    const args = ["run", "plain.md", "-p", "world", "--adapter", adapter];
    expect(await run(persona, args, { cwd: root, env })).toBe("Hello, world\n");
  });
});
