import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createWorld } from "../../../../packages/claude/test/world.js";
import {
  command,
  commitAll,
  pipelineFiles,
} from "../../../../packages/pipeline/test/scripted-run.js";
import { main } from "../../test/cli.js";
import { openTerminal } from "../../test/terminal.js";

const FILES = pipelineFiles({
  flow: [
    {
      id: "each",
      pipeline: "child",
      input: "{{ item }}",
      iterate: { over: ["a", "b"], mode: "parallel" },
    },
  ],
  child: [
    { id: "ok", gate: { message: "Ship {{ input }}?" } },
    command("ship", "echo {{ input }} >> app.txt", { dependencies: ["ok"] }),
  ],
});

test("a gate is answered from another process, across a kill -9", async () => {
  const { root, env } = await createWorld([], FILES);
  commitAll(root, env);
  const approve = (...args) =>
    spawnSync(process.execPath, [main, "pipeline", "approve", ...args], { env, encoding: "utf8" });
  async function waitAt(gate, ...flags) {
    const child = spawn(process.execPath, [main, "pipeline", "run", "flow", ...flags], {
      cwd: root,
      env,
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const run = { child, said: "", ended: once(child, "close") };
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => (run.said += chunk));
    await vi.waitFor(() => expect(run.said).toContain(gate), 20_000);
    return run;
  }

  const first = await waitAt("--step 'each[1]/ok'");
  expect(first.said).toContain("each[0]/ok: waiting for approval. Ship a?");
  const [, dir] = /persona pipeline approve (\S+) --step 'each\[0]\/ok'/.exec(first.said);
  first.child.kill("SIGKILL");
  await first.ended;
  expect(approve("nope")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no run nope"),
  });
  expect(approve(dir).stderr).toContain("with --step: each[0]/ok, each[1]/ok");
  expect(approve(basename(dir), "--step", "each[0]/ok").stdout).toContain(`--resume ${dir}`);

  const second = await waitAt("each: 1 of 2 items over", "--resume");
  expect(second.said).not.toContain("Ship a?");
  const answer = JSON.parse(approve(dir, "--reject", "--json").stdout);
  expect(answer).toEqual({ dir, step: "each[1]/ok", approved: false });
  expect(await second.ended).toEqual([1, null]);

  const third = await waitAt("Ship b?", "--resume");
  expect(approve(dir).stdout).toBe("each[1]/ok: approved\n");
  expect(await third.ended).toEqual([0, null]);
  expect(third.said).toContain("each: 2 of 2 items over");
  expect(third.said).toMatch(/conflict.*\n {2}app.txt: each\[0]\/ship, each\[1]\/ship/);
}, 60_000);

test("at a terminal the run asks at one gate after another, and Ctrl-C stops it", async () => {
  const { root, env, start, sees, type, press, screen } = await openTerminal([], FILES);
  commitAll(root, env);
  start("pipeline run flow");
  await sees(/Approve each\[0]\/ok\? \(y\/n\)$/);
  type("");
  await sees(/\(y\/n\) *\nApprove each\[0]\/ok\? \(y\/n\)$/);
  type("y");
  await sees(/Ship b\?\nApprove each\[1]\/ok\? \(y\/n\)$/);
  press("C-c");
  await sees(/The run stopped[\s\S]*status 130/);

  start("pipeline run flow --resume");
  await sees(/resuming[\s\S]*Approve each\[1]\/ok\? \(y\/n\)$/);
  type("yes");
  await sees(/The run completed, with 1 patch conflict\.[\s\S]*status 0/);
  expect(screen()).not.toContain(" running, ");
}, 60_000);
