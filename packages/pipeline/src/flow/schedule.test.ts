import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { schedule } from "./schedule.js";

test("it keeps to dependencies and the limit", async () => {
  const tasks = Array.from({ length: 200 }, (_, n) => ({
    id: `${n}`,
    after: n < 10 ? [] : [`${(n * 7) % 10}`, `${n - 10}`],
  }));
  const [done, busy] = [new Set(), new Set()];
  let most = 0;
  await schedule(tasks, 3, async ({ id, after }) => {
    expect(after.filter((each) => !done.has(each))).toEqual([]);
    most = Math.max(most, busy.add(id).size);
    await tick();
    busy.delete(id);
    return done.add(id).has(id);
  });
  expect([done.size, most]).toEqual([200, 3]);
});

test("after an error it waits for the tasks under way, and starts no more", async () => {
  const ended = [];
  const tasks = ["bad", "slow", "late"].map((id) => ({ id, after: [] }));
  const all = schedule(tasks, 2, async ({ id }) => {
    if (id === "bad") await Promise.reject(new Error("broke"));
    await tick();
    return ended.push(id) > 0;
  });
  await expect(all).rejects.toThrow("broke");
  expect(ended).toEqual(["slow"]);
});
