import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";

const INTERNAL = new URL("../../dist/internal/index.js", import.meta.url).href;

test("when its owner is killed, each watched group ends and a released one stays", async () => {
  const groups = [0, 1, 2].map(() => spawn("sleep", ["60"], { detached: true, stdio: "ignore" }));
  onTestFinished(() => {
    for (const group of groups) group.kill();
  });
  const ends = groups.map(async (group) => (await once(group, "exit"))[1]);
  const owner = `
    const { watchProcessGroup } = await import(${JSON.stringify(INTERNAL)});
    process.argv.slice(1).map((pid) => watchProcessGroup(Number(pid), 0))[1].release();
    process.kill(process.pid, "SIGKILL");`;
  const pids = groups.map(({ pid }) => String(pid));
  spawn(process.execPath, ["--input-type=module", "-e", owner, ...pids], { stdio: "inherit" });
  expect(await Promise.all([ends[0], ends[2]])).toEqual(["SIGTERM", "SIGTERM"]);
  groups[1].kill("SIGINT");
  expect(await ends[1]).toBe("SIGINT");
});
