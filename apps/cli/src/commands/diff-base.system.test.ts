import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../../test/cli.js";

const persona = (keys) => `---\n${keys}\n---\nWork.\n`;
const allowing = (rules, more = "") =>
  persona(`${more}\npermissions: { allowed_tools: ${JSON.stringify(rules)} }`);
const PARENT = ".agents/personas/parent/PERSONA.md";
const FILES = {
  [PARENT]: allowing(["Read", "Bash(git log *)"]),
  "personas/child.md": persona("extends: parent"),
  "personas/other.md": allowing(["Read"]),
};

/** A repository whose one commit holds these files and links. */
function committed(files = FILES, links = {}) {
  const { root, run } = project({ ...files, ".gitignore": "home\ntmp\n", "tmp/.keep": "" });
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(target, join(root, path));
  }
  const commit = "git -c user.name=T -c user.email=t@example.com commit -qm first";
  execFileSync("sh", ["-ec", `rm -rf .git; git init -qb main; git add -A; ${commit}`], {
    cwd: root,
  });
  const diff = (...flags) =>
    run(["diff", "--base", "main", ...flags], { env: { TMPDIR: join(root, "tmp") } });
  return {
    root,
    run,
    diff,
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    rows: () =>
      JSON.parse(diff("--json").stdout).personas.map(
        ({ name, status, widens }) => `${name} ${status}${widens ? " wider" : ""}`,
      ),
  };
}

test("a child widens with its parent, and nothing is left in the temp folder", () => {
  const { root, diff, write, rows } = committed();
  expect(JSON.parse(diff("--json").stdout)).toEqual({
    widens: false,
    personas: [],
    diagnostics: [],
  });
  write(PARENT, allowing(["Read", "Bash(git *)"]));
  write("personas/other.md", `${allowing(["Read"])}Another line of the prompt.\n`);
  expect(rows()).toEqual(["child changed wider", "parent changed wider"]);
  expect(diff()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/! rules +\+ allow Bash\(git \*\)/),
  });
  expect(diff("--fail-on-widen").status).toBe(1);
  expect(readdirSync(join(root, "tmp"))).toEqual([".keep"]);
});

test("a narrower persona passes", () => {
  const { diff, write, rows } = committed();
  write(PARENT, allowing(["Read"]));
  expect(rows()).toEqual(["child changed", "parent changed"]);
  expect(diff("--fail-on-widen").status).toBe(0);
});

test("a name is compared with what it led to, a built-in persona included", () => {
  const { write, remove, rows } = committed({
    ...FILES,
    "personas/implementer.md": allowing(["Read"]),
  });
  remove("personas/implementer.md");
  remove("personas/other.md");
  write("personas/navigator.md", allowing(["*"]));
  write("personas/builder.md", allowing(["Read"]));
  write("personas/fresh.md", allowing(["Read"]));
  expect(rows()).toEqual([
    "fresh added wider",
    "implementer changed wider",
    "navigator changed wider",
    "builder changed",
    "other removed",
  ]);
});

test("a moved file is no change", () => {
  const { write, remove, rows } = committed();
  remove(".agents");
  write("personas/parent.md", FILES[PARENT]);
  expect(rows()).toEqual([]);
});

test("it finds manifests with their prompt files, links, loose files and folders further down", () => {
  const manifest = (rules) =>
    `personas:\n  scout:\n    system_prompt_file: "notes/my scout.txt"\n    permissions: { allowed_tools: [${rules}] }\n`;
  const { write, rows } = committed(
    {
      "wave.yaml": manifest("Read"),
      "notes/my scout.txt": "Look.",
      "roles/linked.md": allowing(["Read"], "name: linked\ndescription: Reads"),
      "apps/web/.mew/personas/nested/PERSONA.md": allowing(["Read"]),
    },
    { ".claude/agents": "../roles" },
  );
  expect(rows()).toEqual([]);
  write("wave.yaml", manifest("Read, Grep"));
  write("roles/linked.md", allowing(["*"], "name: linked\ndescription: Reads"));
  write("apps/web/.mew/personas/nested/PERSONA.md", allowing(["*"]));
  write("writer.md", allowing(["*"], "name: writer"));
  expect(rows()).toEqual(
    ["linked", "nested", "scout", "writer"].map((name) => `${name} changed wider`),
  );
});

test("a persona that does not load fails the check, and one that did not counts as new", () => {
  const { diff, write, rows } = committed({
    ...FILES,
    "personas/mended.md": persona("tool: [Read]"),
  });
  write("personas/mended.md", allowing(["Read"]));
  write("personas/other.md", persona("tool: [Read]"));
  expect(rows()).toEqual(["mended added wider"]);
  const { status, stdout, stderr } = diff("--markdown");
  expect([status, stderr]).toEqual([2, expect.stringContaining("other.md")]);
  expect(stdout).toMatch(/do not load.*\n\n`+ ?personas\/other\.md:/);
});

test("in Markdown, a persona's own text stays in a code span, and the comment fits", () => {
  const { diff, write } = committed();
  write("personas/other.md", allowing(["Read", "Bash(echo `a` @team <img> [b])"]));
  expect(diff("--markdown").stdout).toContain("`` allow Bash(echo `a` @team <img> [b]) ``");
  write(
    "personas/other.md",
    allowing(Array.from({ length: 2000 }, (_, n) => `Write(folder-${n}/**)`)),
  );
  const { stdout } = diff("--markdown");
  expect(stdout.length).toBeLessThan(65_536);
  expect(stdout).toMatch(/^### 1 persona gains access against `main`\.[\s\S]*The rest is left out/);
});

test.each([
  [["--base", "nowhere"], "fetch-depth: 0"],
  [["--base=--output=made"], "is no commit here"],
  [["--base", "main", "parent"], "either two personas"],
  [["parent", "child", "--markdown"], "either two personas"],
])("%j is an error with a cure", (args, message) => {
  const { status, stderr } = committed().run(["diff", ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
