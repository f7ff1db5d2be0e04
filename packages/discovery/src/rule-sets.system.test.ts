import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createPolicy, parseCall } from "@personakit/core";
import { expect, test } from "vitest";
import { md, world } from "../test/world.js";

const READER = { "app/personas/reader.md": md("extends: [read-shell, git-read]") };

function repository() {
  const { top, find } = world(
    { ...READER, "app/README.md": "main\nmore\n", "app/src/app.ts": "main();\n" },
    { git: "unused" },
  );
  const root = join(top, "app");
  const env = { PATH: process.env.PATH, HOME: top, GIT_CONFIG_NOSYSTEM: "1" };
  const setUp = `git init -q -b main && git config user.name a && git config user.email a@example.com
    git add . && git commit -qm first && git tag v0 && git remote add origin ../none
    echo edit >> README.md && git stash -q`;
  execFileSync("bash", ["-ec", setUp], { cwd: root, env });
  const policy = createPolicy(find("reader").persona, { root });
  // Git keeps the times of files in its index, and refreshes them when it looks.
  const contents = () =>
    readdirSync(top, { recursive: true, withFileTypes: true })
      .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()])
      .filter(([path]) => !path.endsWith("/.git/index"))
      .map(([path, isFile]) => [path, isFile && readFileSync(path, "latin1")])
      .concat([execFileSync("git", ["ls-files", "--stage"], { cwd: root, env }).toString()]);
  return {
    find,
    contents,
    allows: (command) => policy.check({ tool: "Bash", input: { command } }).verdict === "allow",
    run: (line) => spawnSync("bash", ["-c", line], { cwd: root, env, input: "", encoding: "utf8" }),
  };
}

test.each(["read-shell", "git-read"])(
  "each line that %s allows works, and changes nothing",
  (name) => {
    const { find, contents, allows, run } = repository();
    const before = contents();
    const lines = find(name)
      .persona.tests.filter(({ expected }) => expected === "allow")
      .map(({ call }) => parseCall(call).input.command);
    expect(lines.length).toBeGreaterThan(10);
    for (const line of lines) {
      expect(allows(line), line).toBe(true);
      expect(run(line), line).toMatchObject({ status: 0, stderr: "" });
      expect(contents(), line).toEqual(before);
    }
    run("git branch -v new");
    expect(contents()).not.toEqual(before);
  },
);

test.each([
  ["branch", "-v -a -l --no-list --contains --merged --format --color --points-at -d -c new main"],
  ["tag", "-l -n --contains --sort=refname --column --format -d -f new v0"],
  ["config", "--get -l --local --default --bool --add --unset get set core.bare true"],
  ["symbolic-ref", "-q --short -d HEAD refs/heads/new"],
  ["reflog", "show --all expire --expire=now delete HEAD@{0}"],
])("no allowed mix of the words of git %s changes anything", (command, text) => {
  const { contents, allows, run } = repository();
  const words = ["", ...text.split(" ")];
  const lines = words.flatMap((a) =>
    words.flatMap((b) => words.map((c) => ["git", command, a, b, c].filter(Boolean).join(" "))),
  );
  const allowed = [...new Set(lines)].filter(allows);
  expect(allowed.length).toBeGreaterThan(10);
  const before = contents();
  run(`exec >/dev/null 2>&1\n${allowed.join("\n")}`);
  expect(contents()).toEqual(before);
});
