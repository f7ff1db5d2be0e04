import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { makeProject, permit } from "../../test/project.js";

const FILES = ["src/a.ts", "lib/src/a.ts", "ci/run.yml", "config/key.json", "config/open.json"];
const DENY = ["Write(ci/**)", { rule: "Read(config/*.json)", except: ["config/open.json"] }];

/** A repository, and a way to run lines in it as its user. */
function makeRepository(files = FILES) {
  const root = makeProject({ files: [...files, ".claude/settings.json"] });
  const env = { PATH: process.env.PATH, HOME: root };
  const user = (line) => execFileSync("bash", ["-ec", line], { cwd: root, env, stdio: "pipe" });
  user("git init -q; git add .; git -c user.name=T -c user.email=t@example.com commit -qm first");
  return { root, user };
}

const open = (root) => permit(["*"], DENY, { root });
const scoped = (root) => permit(["Write(src/**)", "Bash(git *)", "Bash(echo *)"], [], { root });

describe.each([".claude/worktrees/w1", "trees/x"])("a worktree at %s", (tree) => {
  const { root, user } = makeRepository();
  user(`git worktree add -q ${tree}`);

  test.each([
    ["Write(@/ci/run.yml)", "deny"],
    ["Read(@/config/key.json)", "deny"],
    ["Write(@/.git)", "deny"],
    ["Write(@/pack.json)", "deny"],
    ["mcp__fs__read_file(@/config/key.json)", "deny"],
    ["Bash(cd @ && echo x > ci/new.yml)", "deny"],
    ["Bash(grep -r x @)", "deny"],
    ["Bash(grep -r x @/..)", "deny"],
    ["Bash(rm -r @/ci)", "deny"],
    ["Bash(cp -r ci @/)", "deny"],
    ["Bash(mv @/.git @/old)", "deny"],
    ["Bash(find @ -name .git -delete)", "deny"],
    ["Bash(echo x > .git/worktrees/any/gitdir)", "deny"],
    ["Read(@/config/open.json)", "allow"],
    ["Write(@/src/ci/run.yml)", "allow"],
    ["Bash(grep -r x @/src)", "allow"],
    ["Bash(git worktree remove @)", "allow"],
  ])("%s: %s", (call, verdict) => {
    expect(open(root).verdict(call.replaceAll("@", tree))).toBe(verdict);
  });

  test("allows start there, and absolute rules do not", () => {
    expect(scoped(root).verdict(`Write(${tree}/src/a.ts)`)).toBe("allow");
    expect(scoped(root).verdict(`Write(${tree}/lib/src/a.ts)`)).toBe("deny");
    expect(permit(["Grep(src/**)"], [], { root }).verdict(`Grep(${tree}/src)`)).toBe("allow");
    const absolute = permit([`Write(${root}/src/**)`], [], { root });
    expect(absolute.verdict(`Write(${tree}/src/a.ts)`)).toBe("deny");
  });

  test("a search leaves its denied files out", () => {
    const { input } = open(root).check({ tool: "Grep", input: { pattern: "x", path: tree } });
    expect(input.glob.split(" ")).toContain("!**/config/*.json");
  });

  test("its protected files do not keep it from being removed whole", () => {
    const { verdict } = permit(["*"], ["Bash(sudo *)"], { root });
    expect(verdict(`Bash(rm -rf ${tree})`)).toBe("allow");
    expect(verdict(`Bash(rm -rf ${tree}/.claude)`)).toBe("deny");
  });
});

/** The verdicts on a write that only the worktree's allow opens, and one that only its deny closes. */
const verdictsIn = (root, tree) => [
  scoped(root).verdict(`Write(${tree}/src/a.ts)`),
  open(root).verdict(`Write(${tree}/ci/run.yml)`),
];
const ADD = "git worktree add -q w";

test.each([
  [
    "relative links",
    `${ADD}; echo gitdir: ../.git/worktrees/w > w/.git; echo ../../../w/.git > .git/worktrees/w/gitdir`,
    "w",
    "allow",
    "deny",
  ],
  ["a worktree in a worktree", `${ADD}; git worktree add -q w/inner`, "w/inner", "allow", "deny"],
  ["a planted .git file", `${ADD}; cp w/.git lib/.git`, "lib", "deny", "deny"],
  [
    "a planted registration",
    "mkdir -p src/worktrees/w; echo $PWD/lib/.git > src/worktrees/w/gitdir; echo gitdir: $PWD/src/worktrees/w > lib/.git",
    "lib",
    "deny",
    "allow",
  ],
  ["a deleted .git file", `${ADD}; rm w/.git`, "w", "deny", "deny"],
  ["a moved folder", `${ADD}; mv w moved`, "moved", "deny", "deny"],
  ["a damaged HEAD", `${ADD}; echo x > .git/HEAD`, "w", "allow", "deny"],
  [
    "a submodule",
    "git -c protocol.file.allow=always submodule add -q $PWD part",
    "part",
    "deny",
    "allow",
  ],
])("with %s", (_, line, tree, ...verdicts) => {
  const { root, user } = makeRepository();
  user(line);
  expect(verdictsIn(root, tree)).toEqual(verdicts);
});

test("the root may be a worktree, or a folder of its repository", () => {
  const { root, user } = makeRepository();
  user(`${ADD}; git worktree add -q w/inner; git worktree add -q lib/tree`);
  expect(verdictsIn(`${root}/w`, "inner")).toEqual(["allow", "deny"]);
  expect(verdictsIn(`${root}/lib`, "tree/lib")).toEqual(["allow", "deny"]);
  expect(verdictsIn(`${root}/lib`, "tree")).toEqual(["deny", "deny"]);
});

test("one that is made during the run counts at once, and its denies outlast its links", () => {
  const { root, user } = makeRepository();
  const { verdict } = open(root);
  expect(verdict("Write(w/ci/run.yml)")).toBe("allow");
  user(ADD);
  expect(verdict("Write(w/ci/run.yml)")).toBe("deny");
  user("rm w/.git; git worktree prune");
  expect(verdict("Write(w/ci/run.yml)")).toBe("deny");
});

test("one that the line makes counts for that line", () => {
  const { root } = makeRepository();
  const [denying, allowing] = [open(root), scoped(root)];
  expect(denying.verdict("Bash(git worktree add -b x a/w && cat a/w/config/key.json)")).toBe(
    "deny",
  );
  expect(denying.verdict("Bash(git worktree move a b && echo x > b/ci/run.yml)")).toBe("deny");
  expect(allowing.verdict("Bash(git worktree add w && echo x > w/src/a.ts)")).toBe("allow");
  expect(allowing.verdict("Write(w/src/a.ts)")).toBe("deny");
  expect(allowing.verdict("Bash(git worktree add lib; echo x > lib/src/a.ts)")).toBe("deny");
});
