import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { bash } from "../../../../packages/claude/test/turns.js";
import { openTerminal } from "../../test/terminal.js";

test.each([
  ["bash", ["bash", "--norc"]],
  ["zsh", ["zsh", "-f"]],
])(
  "under %s, implementer opens, runs an allowed command and refuses a denied one",
  { timeout: 120_000 },
  async (name, shell) => {
    const script = {
      GO: [bash("echo $0 > ran.txt"), bash("touch refused; sudo --version"), "All over."],
    };
    const terminal = await openTerminal(
      script,
      { "a.txt": "a\n" },
      { SHELL: `/bin/${name}` },
      shell,
    );
    execFileSync("git", ["init", "-q"], { cwd: terminal.root });
    terminal.onboard();
    terminal.start("run implementer");
    await terminal.sees(/Claude Code v/);
    expect(terminal.screen("-J")).toContain(terminal.root);
    await terminal.submit("GO");
    await terminal.approveUntil(/All over/);

    expect(terminal.read("ran.txt")).toMatch(/bash\n$/);
    expect(terminal.exists("refused")).toBe(false);
    expect(terminal.api.results()[1].text).toMatch(/Refused by the persona.*sudo/);
    await terminal.submit("/exit");
    await terminal.sees(/status 0/);
  },
);

test("max_calls holds across the prompts of a session", { timeout: 120_000 }, async () => {
  const read = (file_path) => ({ tool: "Read", input: { file_path } });
  const script = { GO: [read("a.txt"), "Read one."], AGAIN: [read("b.txt"), "Read two."] };
  const terminal = await openTerminal(script, {
    "a.txt": "quince\n",
    "b.txt": "medlar\n",
    "p.md": "---\npermissions: { allowed_tools: [{ rule: Read, max_calls: 1 }] }\n---\nRead.\n",
  });
  terminal.onboard();
  terminal.start("run p.md");
  await terminal.sees(/Claude Code v/);
  await terminal.submit("GO");
  await terminal.sees(/Read one\./);
  await terminal.submit("AGAIN");
  await terminal.sees(/Read two\./);

  const sent = terminal.api.requests.map(({ raw }) => raw).join();
  expect(sent).toContain("quince");
  expect(sent).toContain("Refused by the persona");
  expect(sent).not.toContain("medlar");
  await terminal.submit("/exit");
  await terminal.sees(/status 0/);
});

test("maxTurns stops the work on each prompt", { timeout: 120_000 }, async () => {
  const steps = (...names) => names.map((name) => bash(`mkdir ${name}`));
  const terminal = await openTerminal(
    { FIRST: steps("a", "b", "c"), SECOND: [...steps("d"), "All over."] },
    { "brief.md": "---\nname: brief\nmaxTurns: 2\n---\nWork.\n" },
  );
  terminal.onboard();
  terminal.start("run ./brief.md");
  await terminal.sees(/Claude Code v/);
  await terminal.submit("FIRST");
  await terminal.approveUntil(/maxTurns\s+of\s+2/);
  await terminal.submit("SECOND");
  await terminal.approveUntil(/All over/);
  expect(["a", "b", "c", "d"].map(terminal.exists)).toEqual([true, true, false, true]);
  await terminal.submit("/exit");
  await terminal.sees(/status 0/);
});
