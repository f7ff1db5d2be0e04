import { writeFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { gatewayOf } from "../../test/many-servers.js";
import { connectRaw, eventually, fixture, project, toolCall } from "../../test/session.js";

vi.setConfig({ testTimeout: 60_000 });
const MINUTE = 60_000;
const TWO = { notes: ["notes", "--patient"], other: ["notes"] };

// Only the sweep's clock is faked. The servers and every other timer are real.
beforeEach(() => void vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => void vi.useRealTimers());

/** A session in which `begin` starts a call that never ends, and `after` gives its error by then. */
async function session(options, entry, specs = TWO) {
  const g = gatewayOf(specs, "", options);
  const { client, call } = await g.enter(entry);
  async function begin(name, requestOptions) {
    let error: Error | undefined;
    client.callTool({ name, arguments: {} }, undefined, requestOptions).catch((thrown) => {
      error = thrown;
    });
    await call("notes__get_note");
    return async function after(ms) {
      vi.advanceTimersByTime(ms);
      await client.ping();
      return error;
    };
  }
  return { ...g, client, call, begin };
}

test("a silent call ends with a clear error, is cancelled upstream, and harms no other", async () => {
  const s = await session();
  const after = await s.begin("notes__hang");
  expect(await after(3.9 * MINUTE)).toBeUndefined();
  expect(await s.call("other__get_note")).toBe("note");
  expect(await after(0.6 * MINUTE)).toMatchObject({
    code: -32001,
    message: expect.stringMatching(/server notes .* 240 seconds.*--call-timeout.*callTimeoutMs/),
  });
  expect(await s.call("notes__get_note")).toBe("note");
  const sent = s.read("notes.log").trim().split("\n").map(JSON.parse);
  const { id } = sent.find(({ params }) => params?.name === "hang");
  expect(sent.filter(({ method }) => method === "notifications/cancelled")).toMatchObject([
    { params: { requestId: id } },
  ]);
  expect(s.warnings).toMatchObject([{ code: "server-timeout" }]);
});

test("progress keeps its own call alive, and no other", async () => {
  const s = await session();
  const working = await s.begin("notes__work", { onprogress() {} });
  const hanging = await s.begin("notes__hang");
  for (let round = 0; round < 5; round++) {
    expect(await working(3 * MINUTE)).toBeUndefined();
    await s.call("notes__nudge");
  }
  expect(await hanging(0)).toMatchObject({ code: -32001 });
  expect(await working(5 * MINUTE)).toMatchObject({ code: -32001 });
});

test("time in which the server waits for the client does not count", async () => {
  let reply: (result: object) => void;
  const answer = () =>
    new Promise((resolve) => {
      reply = resolve;
    });
  const s = await session({}, { capabilities: { sampling: {} }, answer });
  const after = await s.begin("notes__ponder");
  await eventually(() => expect(reply).toBeDefined());
  expect(await after(60 * MINUTE)).toBeUndefined();
  reply({ role: "assistant", model: "m", content: { type: "text", text: "thought" } });
  await eventually(() => expect(s.read("notes.log")).toContain("thought"));
  expect(await after(3.5 * MINUTE)).toBeUndefined();
  expect(await after(MINUTE)).toMatchObject({ code: -32001 });
});

test("nor does time in which a slow client has the server paused", async () => {
  const s = await connectRaw("notes");
  s.lines.pause();
  const ids = Array.from({ length: 20 }, (_, id) => id);
  s.send(...ids.map((id) => toolCall(id, "fill", { bytes: 1e6 })));
  await eventually(() => expect(s.input.isPaused()).toBe(true));
  vi.advanceTimersByTime(60 * MINUTE);
  s.lines.resume();
  for (const id of ids) expect((await s.answer(id)).error).toBeUndefined();
});

test("a server's limit replaces the gateway's", async () => {
  const args = [fixture("notes-server.mjs")];
  const other = { command: process.execPath, args, cwd: project(), callTimeoutMs: Infinity };
  const s = await session({ callTimeoutMs: 10 * MINUTE }, {}, { ...TWO, other });
  const [limited, unlimited] = [await s.begin("notes__hang"), await s.begin("other__hang")];
  expect(await limited(9 * MINUTE)).toBeUndefined();
  expect((await limited(2 * MINUTE)).message).toContain("600 seconds");
  expect(await unlimited(600 * MINUTE)).toBeUndefined();
  expect(() => gatewayOf(TWO, "", { callTimeoutMs: 0 })).toThrow("above 0");
});

test("calls share one timer, which stops when none is running", async () => {
  const s = await session({}, {}, { notes: ["notes"] });
  await Promise.all(Array.from({ length: 50 }, () => s.call("get_note")));
  expect(vi.getTimerCount()).toBe(1);
  vi.advanceTimersByTime(MINUTE);
  expect(vi.getTimerCount()).toBe(0);
});

test("a server that hangs at start is not waited for, and may join at any time", async () => {
  const g = gatewayOf({ notes: ["notes"], slow: ["notes", "--slow"] }, "");
  const timers = vi.spyOn(globalThis, "setTimeout");
  const { tools, heard } = await g.enter();
  const [, lastWait] = timers.mock.calls.findLast(([, ms]) => ms >= 1000 && ms <= 10_000);
  timers.mockRestore();
  expect(lastWait).toBeLessThanOrEqual(3000);
  expect(await tools()).toContain("notes__echo");
  expect(g.warnings).toMatchObject([{ code: "server-late" }]);
  vi.advanceTimersByTime(60 * MINUTE);
  writeFileSync(g.path("go"), "");
  await eventually(() => expect(heard).toContain("notifications/tools/list_changed"));
  expect(await tools()).toContain("slow__echo");
});
