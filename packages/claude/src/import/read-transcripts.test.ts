import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readTranscripts } from "./index.js";

const call = (id, input = { command: id }, name = "Bash", cwd = "/app") =>
  JSON.stringify({
    message: { content: [{ type: "tool_use", id, name, input }] },
    type: "assistant",
    cwd,
  });
const error = (id, content) =>
  JSON.stringify({
    type: "user",
    message: { content: [{ type: "tool_result", content, is_error: true, tool_use_id: id }] },
  });

async function read(files) {
  const folder = mkdtempSync(join(tmpdir(), "pk-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, lines] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), lines.join("\n"));
  }
  const [calls, reports] = [[], []];
  for await (const each of readTranscripts([folder], { onProgress: (now) => reports.push(now) }))
    calls.push(each);
  return { calls, commands: calls.map(({ input }) => input.command), totals: reports.at(-1) };
}

it("skips other records, repeated ids and broken lines, which it counts", async () => {
  const { commands, totals } = await read({
    "a.jsonl": [
      `\uFEFF${call("one")}\r`,
      call("echoed").replace('"assistant"', '"progress"'),
      "",
      "{cut",
      "null",
      call("two"),
    ],
    "b.jsonl": [call("one"), call("three"), call("half").slice(0, -9)],
    "notes.txt": [call("text")],
  });
  expect(commands).toEqual(["one", "two", "three"]);
  expect(totals).toMatchObject({ bytes: totals.totalBytes, files: 2, calls: 3, brokenLines: 3 });
});

it("leaves out what the user refused, in every file that repeats it, and keeps what failed", async () => {
  const refusal = "The user doesn't want to proceed with this tool use. The tool use was rejected";
  const { commands, totals } = await read({
    "a.jsonl": [
      call("no"),
      call("failed"),
      call("open"),
      error("failed", `Exit code 1\n${refusal}`),
      error("no", [{ type: "text", text: refusal }]),
    ],
    "b.jsonl": [call("no")],
  });
  expect(commands).toEqual(["failed", "open"]);
  expect(totals.refused).toBe(1);
});

it("keeps a command that the user let run, and then stopped", async () => {
  const rejected = (id, more) =>
    JSON.stringify({ ...JSON.parse(error(id, "")), toolDenialKind: "user-rejected", ...more });
  const { commands } = await read({
    "a.jsonl": [
      ...[call("no"), rejected("no")],
      ...[call("stopped"), rejected("stopped", { toolCallEnded: "stopped_during_run" })],
    ],
  });
  expect(commands).toEqual(["stopped"]);
});

it("gives a subagent's calls the folder that its session started in", async () => {
  const { calls } = await read({
    "s.jsonl": [call("a")],
    "s/subagents/agent-1.jsonl": [call("b", {}, "Bash", "/app/web")],
  });
  expect(calls[1]).toMatchObject({ cwd: "/app/web", project: "/app" });
});

it.each([0, 1, 2, 3, 4, 5, 6])(
  "reads lines of megabytes, with escapes at offset %i of a chunk",
  async (offset) => {
    const text = (count) => "x".repeat(offset) + '\\"é\n'.repeat(count);
    const { calls, totals } = await read({
      "a.jsonl": [
        call("big", { content: text(400_000), file_path: "/app/a" }, "Write"),
        ...["a", "b", "c"].map((id) => call(id, { command: text(100_000) })),
        call("no"),
        error("no", `Permission to use Bash with command ${text(400_000)}`),
        call("too long to judge", { command: text(400_000) }),
      ],
    });
    expect(calls[0].input).toEqual({ file_path: "/app/a" });
    expect(calls.slice(1).map(({ input }) => input.command === text(100_000))).toEqual([
      true,
      true,
      true,
    ]);
    expect(totals).toMatchObject({ refused: 1, brokenLines: 1 });
  },
);

it("names a path that is not there", async () => {
  await expect(readTranscripts(["/no/such.jsonl"]).next()).rejects.toThrow(
    /such\.jsonl.*Check the path/,
  );
});
