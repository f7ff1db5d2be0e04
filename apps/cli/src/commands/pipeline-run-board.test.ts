import { expect, onTestFinished, test, vi } from "vitest";
import { liveBoard } from "./pipeline-run-board.js";

function boardOf(steps, colours = false) {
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
  const { show } = liveBoard(lines, stream);
  onTestFinished(() => show({ type: "run-ended" }));
  show({ type: "run-started", steps });
  return { show, lines, frame: () => frame };
}

function frameOf(steps, colours) {
  const { show, lines, frame } = boardOf(steps, colours);
  for (const step of steps)
    show({ type: "step-started", step, attempt: 1, model: `\x1b[2J${"m".repeat(99)}` });
  show({ type: "step-ended", step: steps[0], status: "completed" });
  return { frame: frame(), lines };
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

test("steps within steps get rows, and leave the total alone", () => {
  const { show, frame } = boardOf(["fix", "ok", "ship"]);
  const long = `fix[2]/${"child/".repeat(20)}test#2`;
  show({ type: "items", step: "fix", over: 1, total: 9 });
  for (const step of ["fix[0]/test#1", "fix[1]/test#1", long])
    show({ type: "step-started", step, attempt: 1 });
  show({ type: "step-ended", step: "fix[0]/test#1", status: "completed" });
  show({ type: "gate", step: "ok", message: "" });
  expect(
    frame()
      .replace(/ +\d+ s {2}/g, "")
      .trimEnd()
      .split(/ *\n/),
  ).toEqual([
    "fix  1 of 9 items over",
    "fix[1]/test#1",
    expect.stringMatching(/^….*test#2$/),
    "ok  waiting for approval",
    "2 running, 1 to approve, 1 waiting, 0 of 3 over",
  ]);
});
