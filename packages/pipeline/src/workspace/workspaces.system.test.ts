import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { COMMIT, contents, INIT, mount, REPO, setUp, sh } from "../../test/workspaces.js";

vi.setConfig({ testTimeout: 30_000 });

test("a copy has uncommitted work, history and remotes, and no ignored file", async () => {
  const { root, workspaces } = await setUp(
    `${REPO}; echo 2 >>a; rm src/b; echo n >new; echo s >.env; git remote add origin https://example.com/r`,
  );
  const { dir } = await workspaces.create("one");
  expect(sh(dir, "ls -A; cat a")).toBe(".git\n.gitignore\na\nnew\na\n2\n");
  const state = "git status -sb; git log; git remote -v";
  expect(sh(dir, state)).toBe(sh(root, state));
  expect(dir.startsWith(root)).toBe(false);
});

test.each(["copy", "worktree"])(
  "nothing done in a %s reaches the checkout or another step",
  async (type) => {
    const { root, before, workspaces, patch } = await setUp();
    const one = await workspaces.create("one", { type, branch: "work" });
    sh(
      one.dir,
      `echo x >a; git stash; echo y >a; git switch -qc x; ${COMMIT}; git tag t; git gc -q --prune=now`,
    );
    expect(await one.savePatch(patch)).toBe(true);
    expect(contents(root, "none")).toBe(before);
    const two = await workspaces.create("two");
    expect(sh(two.dir, "cat a; git tag; git status -s")).toBe("a\n");
    expect(await two.savePatch(patch)).toBe(false);
    await one.remove();
    expect([one, two].map(({ dir }) => fs.existsSync(dir))).toEqual([false, true]);
    await workspaces.close();
    expect(fs.existsSync(two.dir)).toBe(false);
  },
);

test.each([
  ["a clean checkout", REPO],
  ["uncommitted work", `${REPO}; echo 2 >>a; echo u >u`],
  ["a detached HEAD", `${REPO}; git switch -q --detach`],
  ["SHA-256", REPO.replace("git init", "git init --object-format=sha256")],
  [
    "CRLF files",
    `${REPO}; git config core.autocrlf true; rm a src/b; git checkout -q a src/b; git config core.autocrlf input`,
  ],
  ["no commits", `${INIT}; mkdir src; echo a >a; echo b >src/b`],
  ["no repository", "mkdir src; echo a >a; echo b >src/b"],
  [
    "a folder of a repository",
    `${INIT}; mkdir -p in/src; echo a >in/a; echo b >in/src/b; ${COMMIT}`,
    "in",
  ],
  ["an untracked folder", `${REPO}; mkdir -p data/src; echo a >data/a; echo b >data/src/b`, "data"],
  [
    "a submodule",
    `mkdir ../lib; (cd ../lib; ${INIT}; echo b >b; ${COMMIT}); ${INIT}; echo a >a
     git -c protocol.file.allow=always submodule add -q ../lib src; ${COMMIT}`,
  ],
])("the patch reproduces a step's work, with %s", async (_, script, folder = "") => {
  const { root, workspaces, patch } = await setUp(script, folder);
  const workspace = await workspaces.create("one");
  expect(contents(workspace.dir)).toBe(contents(root));
  sh(
    workspace.dir,
    `git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m work
     sed s/b/c/ src/b >t; cat t >src/b; rm t a; mkdir a; printf '\\0\\1\\377' >a/bin; echo x >'é *'
     git init -q inner; echo i >inner/file`,
  );
  expect(await workspace.savePatch(patch)).toBe(true);
  sh(root, `git apply ${patch}`);
  expect(contents(root)).toBe(contents(workspace.dir));
});

test("a worktree starts from its base, on its branch", async () => {
  const { workspaces } = await setUp(
    `${REPO}; git switch -qc next; echo 2 >a; ${COMMIT}; echo 3 >a`,
  );
  const state = async (request) =>
    sh(
      (await workspaces.create("w", { type: "worktree", ...request })).dir,
      "cat a; git status -sb",
    );
  expect(await state({ branch: "fix/1" })).toBe("2\n## fix/1\n");
  expect(await state({ branch: "fix/1", base: "main" })).toBe("a\n## fix/1\n");
  await expect(state({ base: "--nope" })).rejects.toThrow('no commit "--nope"');
  await expect(state({ branch: "a\nb" })).rejects.toThrow("cannot name a git branch");
});

test("saving a patch runs nothing that the step configured", async () => {
  const { temp, workspaces, patch } = await setUp();
  const workspace = await workspaces.create("one");
  sh(
    workspace.dir,
    `for key in core.fsmonitor filter.x.clean diff.x.textconv diff.external; do
       git config $key 'touch ${temp}/ran; cat'; done
     echo '* filter=x diff=x' >.gitattributes; echo x >a`,
  );
  await workspace.savePatch(patch);
  expect(fs.readFileSync(patch, "utf8")).toContain("-a\n+x\n");
  expect(fs.existsSync(join(temp, "ran"))).toBe(false);
});

test("no program that the project puts on PATH is run", async () => {
  const plant = `printf '#!/bin/sh\\n: >"%s/../ran"\\n' "$PWD" | tee bin/git >bin/rm; chmod +x bin/*`;
  const { temp, root, open } = await setUp(`${REPO}; mkdir bin; ${plant}`);
  vi.stubEnv("PATH", `${root}/bin:bin:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  fs.rmSync(join(root, "runs"), { recursive: true });
  await (await (await open()).create("one")).remove();
  expect(fs.existsSync(join(temp, "ran"))).toBe(false);
});

test.each(["mkdir .git", "echo 'gitdir: gone' >.git"])(
  "`%s` above is no repository",
  async (stray) => {
    const { workspaces } = await setUp(`${stray}; mkdir app; echo a >app/a`, "app");
    expect(sh((await workspaces.create("one")).dir, "cat a")).toBe("a\n");
  },
);

test("GIT_ variables do not redirect git", async () => {
  const { root, before, open } = await setUp(`${REPO}; echo n >new`);
  vi.stubEnv("GIT_OBJECT_DIRECTORY", join(root, ".git/objects"));
  onTestFinished(() => void vi.unstubAllEnvs());
  fs.rmSync(join(root, "runs"), { recursive: true, force: true });
  await (await open()).create("one");
  expect(contents(root, "none")).toBe(before);
});

test("artifacts pass in and out, but not through a link, and stay out of the patch", async () => {
  const { temp, workspaces, patch } = await setUp();
  const workspace = await workspaces.create("one");
  const outside = join(temp, "outside");
  fs.writeFileSync(outside, "kept");
  sh(workspace.dir, `ln -s ${outside} file; ln -s ${temp} folder; mkfifo pipe; echo o >out`);
  for (const path of ["file", "folder/outside", "../x", outside]) {
    await expect(workspace.take(path, patch)).rejects.toThrow("leads out");
  }
  for (const path of ["pipe", "src"]) {
    await expect(workspace.take(path, patch)).rejects.toThrow("not a regular file");
  }
  expect(await workspace.take("absent/x", patch)).toBe(false);
  expect(await workspace.take("out", join(temp, "out"))).toBe(true);
  await expect(workspace.put("folder/x", outside)).rejects.toThrow("leads out");
  await workspace.put("file", join(temp, "out"));
  expect(sh(workspace.dir, `cat file ${outside}`)).toBe("o\nkept");
  expect(await workspace.savePatch(patch, { exclude: ["./out", "folder"] })).toBe(false);
});

test("links and dependencies lead to the copy, never to the original", async () => {
  const { root, before, workspaces, patch } = await setUp(
    `${REPO}; echo {} >package.json; ln -s "$PWD/a" link; ln -s "$PWD/.." around
     mkdir node_modules; echo d >node_modules/dep; ln -s "$PWD/src" node_modules/own`,
  );
  const workspace = await workspaces.create("one");
  sh(workspace.dir, "mkdir -p node_modules/.cache");
  await workspace.dependencies.lend().copy();
  expect(await workspace.savePatch(patch)).toBe(false);
  const script = "for f in link node_modules/dep node_modules/own/b; do echo x >>$f; done";
  expect(sh(workspace.dir, `${script}; cat a node_modules/dep src/b`)).toBe("a\nx\nd\nx\nb\nx\n");
  expect(fs.existsSync(join(workspace.dir, "around"))).toBe(false);
  expect(contents(root, "none")).toBe(before);
});

test.each([
  ["./", "/project", "project/a"],
  ["./src", "./src", "src/b"],
  ["src", "/lib/src", "lib/src/b"],
  ["data", "data", "data/d"],
])(
  "a readonly mount of %s at %s changes neither original nor patch",
  async (source, target, file) => {
    const { root, before, workspaces, patch } = await setUp(`${REPO}; mkdir data; echo d >data/d`);
    const workspace = await workspaces.create("one", mount(source, target));
    expect(sh(workspace.dir, `cat ${file}; echo x >${file}`)).toBe(`${file.at(-1)}\n`);
    expect(workspace.saveReadOnlyChanges(`${patch}.kept`)).toHaveLength(1);
    expect(sh(`${patch}.kept`, `find . -type f; cat ${file}`)).toBe(`./${file}\nx\n`);
    expect(await workspace.savePatch(patch)).toBe(false);
    expect(contents(root, "none")).toBe(before);
  },
);

test("a project mounted whole is copied once, has history, and work beside it is saved", async () => {
  const { workspaces, patch } = await setUp(`${REPO}; echo 2 >a`);
  const workspace = await workspaces.create("one", mount(".", "project"));
  const seen = sh(workspace.dir, "ls; git log --format=%s; git diff --name-only; echo n >new");
  expect(seen).toBe("project\nfirst\na\n");
  await workspace.savePatch(patch);
  expect(fs.readFileSync(patch, "utf8").match(/^diff.*/gm)).toEqual(["diff --git a/new b/new"]);
});

test.each([
  ["src", "lib", "lib/b", "src/b"],
  ["data", "data", "data/d", "data/d"],
  ["data", "lib", "lib/d", "data/d"],
])("changes to a readwrite mount of %s at %s are saved", async (source, target, seen, real) => {
  const { root, workspaces, patch } = await setUp(`${REPO}; mkdir data; echo d >data/d`);
  const workspace = await workspaces.create("one", mount(source, target, "readwrite"));
  expect(await workspace.savePatch(patch)).toBe(false);
  sh(workspace.dir, `echo x >${seen}; echo y >${target}/new`);
  await workspace.savePatch(patch);
  expect(sh(root, `git apply ${patch}; cat ${real} ${source}/new`)).toBe("x\ny\n");
  const again = await workspaces.create("one", mount("src", "lib", "readwrite"));
  expect(sh(again.dir, "cat lib/b")).toBe("b\n");
});

test("a mount that leaves the project or the workspace is refused", async () => {
  const { workspaces } = await setUp(`${REPO}; mkdir ../other; ln -s ../other out`);
  const create = (...paths) => workspaces.create("one", mount(...paths));
  await expect(create("../other", "x")).rejects.toThrow("leads out of the project");
  await expect(create("out", "x")).rejects.toThrow("leads out of the project");
  await expect(create("src", "../x")).rejects.toThrow("no place for it");
  await expect(create("absent", "x")).rejects.toThrow("no such path");
});

test("reopening removes what was left, keeps the snapshot and rebuilds from a patch", async () => {
  const { root, open, patch } = await setUp(`${REPO}; echo u >u`);
  const stop = new AbortController();
  const left = await (await open(stop.signal)).create("one");
  sh(left.dir, "echo x >a");
  stop.abort();
  await left.savePatch(patch);
  sh(root, "echo later >u");
  const rebuilt = await (await open()).create("one", {}, { patch });
  expect(fs.existsSync(left.dir)).toBe(false);
  expect(sh(rebuilt.dir, "cat a u; echo y >u")).toBe("x\nu\n");
  await rebuilt.savePatch(patch);
  expect(fs.readFileSync(patch, "utf8").match(/^\+\w/gm)).toEqual(["+x", "+y"]);
});

test("a damaged record cannot have another folder removed", async () => {
  const { root, runDir, open } = await setUp();
  fs.writeFileSync(join(runDir, "workspaces-path"), join(root, "src"));
  await open();
  expect(sh(root, "cat src/b")).toBe("b\n");
});
