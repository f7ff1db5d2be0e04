import { expect, test, vi } from "vitest";
import { createProject, DEV, TESTER } from "../test/project.js";

const keptIn = (told) => /kept in (\S+)\./.exec(told)[1];

test("what the user commits stays, although a server of the run is busy", async () => {
  const project = createProject();
  const { say } = project.open(DEV);
  await say("(while :; do sleep 0.01; done) >/dev/null 2>&1 &");
  for (const name of [".vscode/settings.json", ".husky/pre-commit"]) project.write(name, "mine");
  project.user("git add -A; git commit -qm mine");
  expect(await say("git status -s")).toBe("");
});

test("ignored data that a test removes is kept, and build output is not", async () => {
  const files = { "data/a": "a", "data/b": "b", "dist/old": "" };
  const project = createProject({ ".gitignore": "data\ndist\n", ...files });
  const told = await project.open(TESTER).say("rm -rf data dist");
  expect(Object.keys(files).filter(project.exists)).toEqual([]);
  expect(["a", "b"].map((name) => project.read(`${keptIn(told)}/../${name}`))).toEqual(["a", "b"]);
  expect(told).not.toContain("dist");
});

test("a version that the user saves during a command is kept", async () => {
  const project = createProject({ ".gitignore": "*.log\n", "app.log": "", "~/signals/.keep": "" });
  const { say } = project.open({ ...TESTER, sandbox: { writable: ["~/signals"] } });
  const running = say(
    "echo test >> app.log; cd ~/signals; touch started; until [ -e go ]; do sleep 0.05; done",
  );
  await vi.waitFor(() => expect(project.exists("~/signals/started")).toBe(true), 10_000);
  project.user("sleep 0.05; echo mine >> app.log; touch ~/signals/go");
  expect(project.read(keptIn(await running))).toBe("mine\n");
});

test("a clone, a work tree and a submodule can be made, and removed by a later command", async () => {
  const project = createProject();
  const { say } = project.open(DEV);
  const made = await say(`git clone -q . copy && git worktree add -q tree -b other &&
    git -c protocol.file.allow=always submodule add -q "$PWD/copy" part && git -C part status -s`);
  expect([made, project.exists(".git/modules/part/config")]).toEqual(["", true]);
  expect(await say("true")).toBe("");
  expect(await say("git worktree remove tree && rm -rf copy")).toBe("");
  expect(["copy", "tree", ".git/worktrees/tree"].filter(project.exists)).toEqual([]);
});

test("a clone cannot be given a setting or a hook that the user's git would run", async () => {
  const project = createProject();
  const { say } = project.open(DEV);
  await say("git clone -q . copy");
  await say("git -C copy config core.fsmonitor 'touch ran'; touch copy/.git/hooks/pre-commit");
  expect(
    ["config", "hooks/pre-commit"].filter((name) => project.exists(`copy/.git/${name}`)),
  ).toEqual([]);
});
