import { expect, onTestFinished, test, vi } from "vitest";
import { liveBoard } from "./pipeline-run-board.js";

function frameOf(steps, colours = false) {
  let frame = "";
  const stream = {
    columns: 80,
    rows: 10,
    hasColors: () => colours,
    write: (text) => {
      frame = text;
    },
  };
  const lines = vi.fn();
  const show = liveBoard(lines, stream);
  onTestFinished(() => show({ type: "run-ended" }));
  show({ type: "run-started", steps });
  for (const step of steps)
    show({ type: "step-started", step, attempt: 1, model: `\x1b[2J${"m".repeat(99)}` });
  show({ type: "step-ended", step: steps[0], status: "completed" });
  return { frame, lines };
}

test("200 steps fit the terminal, and their text stays text", () => {
  const { frame, lines } = frameOf(Array.from({ length: 200 }, (_, n) => `s${n}`));
  const rows = frame.trimEnd().split("\n");
  expect([rows.length, rows.at(-1)]).toEqual([8, "199 running, 0 waiting, 1 of 200 over"]);
  expect(rows[0]).toMatch(/ s {2}s1 {2}\\u001b\[2Jm+…$/);
  expect(Math.max(...rows.map((row) => row.length))).toBeLessThan(80);
  expect(frame).not.toContain("\x1b");
  expect(lines.mock.calls.map(([{ type }]) => type)).toEqual(["run-started", "step-ended"]);
});

test("a terminal that wants colour gets it", () => {
  expect(frameOf(["a", "b"], true).frame).toContain("\x1b[36m");
});
