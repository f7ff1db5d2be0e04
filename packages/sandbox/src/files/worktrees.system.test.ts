import { expect, test } from "vitest";
import { createProject } from "../../test/project.js";

const FILES = { "ci/run.yml": "old", "config/key.json": "quince", "src/a.js": "", "lib/b.js": "" };
const LIMITED = {
  permissions: {
    allowed_tools: ["Read", "Write", "Bash"],
    deny: ["Write(ci/**)", "Read(config/key.json)"],
  },
};

test.each(["user", "program"])("denies hold in a worktree that the %s makes", async (maker) => {
  const project = createProject(FILES);
  const { say, blocks } = project.open(LIMITED);
  await say("true");
  const add = "git worktree add -q trees/w";
  expect(maker === "user" ? project.user(add) : await say(add)).toBe("");
  expect(blocks).toEqual([]);
  const told = await say(
    "cd trees/w; cat config/key.json; echo new > ci/run.yml; echo a > src/a.js",
  );
  expect(told).not.toContain("quince");
  await say("rm trees/w/.git; git worktree prune");
  await say("echo new > trees/w/ci/run.yml");
  expect(["ci/run.yml", "src/a.js"].map((name) => project.read(`trees/w/${name}`))).toEqual([
    "old",
    "a\n",
  ]);
});

test("a denied file that a program adds to its new worktree is moved out", async () => {
  const project = createProject({ "src/a.js": "" });
  await project.open(LIMITED).say("git worktree add -q w && mkdir w/ci && echo a > w/ci/new.yml");
  expect(["w/src/a.js", "w/ci/new.yml"].filter(project.exists)).toEqual(["w/src/a.js"]);
});

test("a new worktree keeps the project's settings, and can be removed", async () => {
  const project = createProject({ ".claude/settings.json": "{}" });
  const { say } = project.open(LIMITED);
  expect(await say("git worktree add -q w")).toBe("");
  expect(await say("git -C w status -s; git worktree remove w")).toBe("");
  expect(project.exists("w")).toBe(false);
});

test("a write allow starts in a worktree too", async () => {
  const project = createProject(FILES);
  project.user("git worktree add -q w");
  const { say } = project.open({ permissions: { allowed_tools: ["Write(src/**)", "Bash"] } });
  await say("echo new > w/src/a.js; echo new > w/lib/b.js");
  expect([project.read("w/src/a.js"), project.read("w/lib/b.js")]).toEqual(["new\n", ""]);
});
