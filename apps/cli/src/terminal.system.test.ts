import { expect, test } from "vitest";
import { writeFile } from "../../../packages/claude/test/turns.js";
import { openTerminal } from "../test/terminal.js";

test.each(["show nobody", "check reviewer 'Bash(make all)'", "scopes github-analyst"])(
  "%s breaks its lines between words",
  async (args) => {
    const { start, sees, screen } = await openTerminal();
    start(args);
    await sees(/status \d/);
    // -J joins the lines that the terminal itself had to break.
    const lines = screen("-J").split("\n").slice(1);
    expect(lines.length).toBeGreaterThan(5);
    expect(lines.filter((line) => line.trimEnd().length > 80)).toEqual([]);
  },
);

test.each([
  [{}, true],
  [{ NO_COLOR: "1" }, false],
])("with %j, a diff and its question have colour: %s", async (env, hasColour) => {
  const { start, sees, type, screen } = await openTerminal([], {}, env);
  start("chat --persona planner");
  await sees(/planner>$/);
  type("/persona builder");
  await sees(/\(y\/N\)$/);
  expect(screen("-e").includes("\x1b")).toBe(hasColour);
});

test("Ctrl-C stops a turn, and a question names the file that it is about", async () => {
  const script = { WAIT: [() => new Promise(() => {})], PLAN_IT: [writeFile("PLAN.md"), "Over."] };
  const { start, sees, type, press, api, exists } = await openTerminal(script);
  start("chat --persona planner");
  await sees(/planner>$/);
  type("WAIT");
  await expect.poll(() => api.requests.length, { timeout: 30_000 }).toBe(1);
  press("C-c");
  await sees(/Stopped\.\nplanner>$/);
  delete script.WAIT;
  type("PLAN_IT");
  await sees(/Allow Write\(PLAN\.md\)\? \(y\/N\)$/);
  type("y");
  await sees(/Over\.\nplanner>$/);
  expect(exists("PLAN.md")).toBe(true);
});

test("a chat survives Ctrl-Z and fg, at its prompt and at a question", async () => {
  const { sees, type, press } = await openTerminal();
  const suspend = async (resumed) => {
    press("C-z");
    await sees(/Stopped.*\n.*[$#]$/);
    type("fg");
    await sees(resumed);
  };
  type("persona chat --persona planner");
  await sees(/planner>$/);
  await suspend(/planner>$/);
  type("/persona builder");
  await sees(/\(y\/N\)$/);
  await suspend(/\(y\/N\)$/);
  type("y");
  await sees(/builder>$/);
  await suspend(/builder>$/);
  type("/exit");
  await sees(/builder> \/exit\n.*persona log.*\n.*[$#]$/);
});
