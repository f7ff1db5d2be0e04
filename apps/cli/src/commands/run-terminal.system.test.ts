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
      GO: [bash("echo $0 > ran.txt"), bash("touch pushed; git push --force"), "All over."],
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
    // Claude Code's own approval remains: a scripted model cannot answer its safety check.
    await terminal.answer(/enter to stay in auto mode/, "Enter");
    await terminal.answer(/Do you want to proceed\?\s+❯ No/, "Down");
    await terminal.answer(/❯ Yes/, "Enter");
    await terminal.sees(/All over/);

    expect(terminal.read("ran.txt")).toMatch(/bash\n$/);
    expect(terminal.exists("pushed")).toBe(false);
    expect(terminal.api.results()[1].text).toMatch(/Refused by the persona.*git push/);
    await terminal.submit("/exit");
    await terminal.sees(/status 0/);
  },
);
