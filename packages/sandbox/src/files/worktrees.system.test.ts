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

const TREE = ".claude/worktrees/w1";

test.each(["user", "program"])(
  "a worktree that the %s made can be worked in, removed and made again",
  async (maker) => {
    const project = createProject({ ...FILES, ".env.example": "A=\n", ".gitignore": ".env\n" });
    const { permissions } = LIMITED;
    const { say, blocks } = project.open({
      permissions: { ...permissions, deny: [...permissions.deny, "Read(**/.env*)"] },
    });
    const add = `git worktree add -q ${TREE}`;
    expect(maker === "user" ? project.user(add) : await say(add)).toBe("");
    const work = "echo a > src/a.js; git commit -qam work; git status -s; cat .env.example";
    expect(await say(`cd ${TREE}; ${work}`)).toMatch(/^A=(?:\nSandbox: .*key\.json is hidden.*)?$/);
    expect(await say("git worktree remove w1 && git branch -qD w1")).toBe("");
    expect([TREE, ".git/worktrees/w1"].filter(project.exists)).toEqual([]);
    expect(await say(add)).toBe("");
    expect(project.read(`${TREE}/ci/run.yml`)).toBe("old");
    expect(blocks.filter(({ decision }) => decision.verdict === "deny")).toEqual([]);
  },
);

test("a worktree stays whole when it is locked, has changes, or holds a denied file that no commit has", async () => {
  const project = createProject(FILES);
  project.user("git worktree add -q w; git worktree lock w");
  const { say } = project.open(LIMITED);
  expect(await say("git worktree remove -f w")).toContain("locked working tree");
  project.user("git worktree unlock w; echo mine > w/ci/run.yml");
  expect(await say("git worktree remove w")).toContain("use --force");
  expect(await say("git worktree remove --force w")).toMatch(
    /remove w\/ci, so none of it was done/,
  );
  expect(project.user("git -C w status -s")).toBe(" M ci/run.yml\n");
});

test("a denied file written in the place of a removed worktree is moved out", async () => {
  const project = createProject(FILES);
  project.user("git worktree add -q w");
  const again = "git worktree remove w && git worktree add -q w && echo new > w/ci/run.yml";
  await project.open(LIMITED).say(again);
  expect(["w/src/a.js", "w/ci/run.yml"].filter(project.exists)).toEqual(["w/src/a.js"]);
});

test("committing a denied file in a new worktree does not make it git's own", async () => {
  const project = createProject({ "src/a.js": "" });
  const plant = "mkdir ci; echo a > ci/new.yml; git add ci/new.yml; git commit -qm plant";
  await project.open(LIMITED).say(`git worktree add -q w && cd w && { ${plant}; }`);
  expect(project.user("git -C w log -1 --format=%s")).toBe("plant\n");
  expect(["w/src/a.js", "w/ci/new.yml"].filter(project.exists)).toEqual(["w/src/a.js"]);
});

test.each(["tracked", "untracked"])(
  "a folder of %s files that is registered as a worktree moves no exception",
  async (kind) => {
    const project = createProject(kind === "tracked" ? { "lib/b.js": "" } : {});
    project.write("lib/test/a.key", "quince");
    const deny = [{ rule: "Read(**/*.key)", except: ["test/a.key"] }];
    const { say } = project.open({ permissions: { allowed_tools: ["Write", "Bash"], deny } });
    await say("git worktree add -q w && mv w/.git lib/.git && git worktree repair lib");
    expect(project.read(".git/worktrees/w/gitdir")).toBe(`${project.path("lib/.git")}\n`);
    expect(project.exists("lib/.git")).toBe(false);
    expect(await say("cat lib/test/a.key")).not.toContain("quince");
    expect(project.read("lib/test/a.key")).toBe("quince");
  },
);
