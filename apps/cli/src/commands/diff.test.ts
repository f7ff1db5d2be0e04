import { expect, test } from "vitest";
import { project, WRITER } from "../../test/cli.js";

const WIDER = WRITER.replace('deny: ["Read(.env)"]', "");

test("marks what widens, and fails only when asked to", () => {
  const { run } = project({ "wider.md": WIDER });
  const shown = run(["diff", "writer.md", "wider.md"]);
  expect(shown).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^! rules +- deny Read\(\.env\)$/m),
  });
  expect(run(["diff", "writer.md", "wider.md", "--fail-on-widen"]).status).toBe(1);
  const back = run(["diff", "wider.md", "writer.md", "--fail-on-widen", "--json"]);
  expect([back.status, JSON.parse(back.stdout).widens]).toEqual([0, false]);
});

test("keeps to 80 columns, and prints no escape from a persona", () => {
  const { run } = project({
    "odd.md": `---\nname: odd\nskills: ["\\e[2J${"m".repeat(200)}"]\n---\n`,
  });
  const { stdout } = run(["diff", "writer.md", "odd.md"]);
  expect(stdout).toContain("\\u001b[2J");
  expect(stdout.split("\n").filter((line) => line.length > 80 || line.includes("\x1b"))).toEqual(
    [],
  );
});

test("a wider project persona needs --trust-project to work, and not to be looked at", () => {
  const { run } = project({
    ".claude/agents/navigator.md": "---\nname: navigator\ntools: [Read, Write]\n---\n",
    ".wave/pipelines/look.yaml":
      "kind: WavePipeline\nmetadata: { name: look }\nsteps:\n  - { id: a, persona: navigator, exec: { type: prompt, source: Look } }\n",
  });
  const commands = [
    ["run", "navigator", "-p", "Look", "--adapter", "absent"],
    ["pipeline", "run", "look"],
    ["mcp", "navigator", "--config", "absent.json"],
  ];
  for (const args of commands) {
    expect(run(args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--trust-project"),
    });
  }
  for (const args of [commands[0], commands[2]]) {
    expect(run([...args, "--trust-project"]).stderr).toContain("absent");
  }
  expect(run(["check", "navigator", "Write(a.md)"]).status).toBe(0);
  expect(run(["pipeline", "check", "look"]).status).toBe(0);
});
