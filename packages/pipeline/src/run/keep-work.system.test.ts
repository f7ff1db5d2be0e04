import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { command, needs, output, prompt, read, scriptedRun } from "../../test/scripted-run.js";
import { sh } from "../../test/workspaces.js";

test("a resume pushes the commit that was made before the failure", async () => {
  const workspace = { type: "worktree", branch: "fix" };
  const steps = [
    command(
      "plan",
      "mkdir -p .agents/output; echo p >.agents/output/p",
      output(".agents/output/p"),
    ),
    prompt("commit", "craftsman", { ...needs("plan"), workspace }),
    prompt("push", "craftsman", { dependencies: ["commit"], workspace }),
  ];
  const scripts = [
    "echo two >app.txt; git add -A; git -c user.name=t -c user.email=t@example.com commit -qm two; git rev-parse HEAD",
    "false",
    "git push -q origin fix; git status -s",
  ];
  const said = [];
  const { run, git, base } = scriptedRun(steps, ({ cwd }, turn) => {
    said.push(sh(cwd, scripts[turn - 1]));
  });
  git("init", "-q", "--bare", "../remote");
  git("remote", "add", "origin", "../remote");
  expect((await run()).status).toBe("failed");
  const { status, patches } = await run({ resume: true });

  const [commit, leftOver] = said;
  expect([status, leftOver]).toEqual(["completed", ""]);
  expect(sh(join(base, "remote"), "git rev-parse fix")).toBe(commit);
  const { bundle, branches } = patches[0].commits;
  git("fetch", "-q", bundle, ...branches);
  expect(git("rev-parse", "FETCH_HEAD")).toBe(commit);
});

test.each(["steps/a.json", "audit.jsonl"])(
  "when %s cannot be written the workspace is kept, and a resume leaves it",
  async (file) => {
    let blocked = "";
    const world = scriptedRun([prompt("a", "craftsman")], ({ put }, turn) => {
      put("app.txt", `turn ${turn}\n`);
      if (turn > 1) return;
      blocked = join(world.events[0].dir, file);
      fs.rmSync(blocked, { force: true });
      fs.mkdirSync(blocked, { recursive: true });
    });
    vi.stubEnv("TMPDIR", world.base);
    onTestFinished(() => void vi.unstubAllEnvs());
    const error = await world.run().catch((thrown) => thrown);
    const [{ cwd }] = world.turns;
    expect(error.message).toContain(`The work of a is still in ${cwd}.`);
    fs.rmdirSync(blocked);
    expect((await world.run({ resume: true })).status).toBe("completed");
    expect(read(join(cwd, "app.txt"))).toBe("turn 1\n");
  },
);

test("a script starts in a readonly mount of the project, with its inputs and outputs", async () => {
  const script =
    "mkdir -p .agents/output; cat app.txt .agents/artifacts/given | tee .agents/output/log >r";
  const { run, events } = scriptedRun([
    command("a", "echo given >a", output("a")),
    command("b", script, {
      ...{ ...needs("a"), ...output("r") },
      workspace: { mount: [{ source: "./", target: "/project", mode: "readonly" }] },
      handover: {
        contracts: [{ type: "test_suite", command: "test -e app.txt" }, { type: "non_empty_file" }],
      },
    }),
  ]);
  const { status, steps } = await run();
  expect([status, read(steps[1].artifacts[0])]).toEqual(["completed", "one\ngiven\n"]);
  expect(events.filter(({ diagnostic }) => diagnostic?.code === "readonly-changed")).toEqual([]);
});

test("a state or temporary folder that cannot be used is named, with the cure", async () => {
  const { run, root, base } = scriptedRun([command("a", "true")]);
  const env = { XDG_STATE_HOME: join(root, "app.txt") };
  await expect(run({ env })).rejects.toThrow("Set XDG_STATE_HOME to a folder");
  vi.stubEnv("TMPDIR", join(base, "absent"));
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(run()).rejects.toThrow("Set TMPDIR to a folder");
});
