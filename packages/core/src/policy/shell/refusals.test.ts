import { describe, expect, test } from "vitest";
import { permit, policyOf } from "../../../test/project.js";

describe("refusals", () => {
  test("name the command, the rule and what would work", () => {
    const denied = permit(["Bash"], ["Bash(npm publish:*)"]).decide(
      "Bash(npm test && npm publish)",
    );
    expect(denied).toMatchObject({
      rule: "Bash(npm publish:*)",
      reason: expect.stringMatching(/^`npm publish` is denied/),
    });
    const unlisted = permit(["Bash(git status:*)"]).decide("Bash(git status && git diff)");
    expect([unlisted.reason, unlisted.hint]).toEqual([
      expect.stringContaining("`git diff`"),
      expect.stringContaining("Bash(git status:*)"),
    ]);
  });

  test("an ask with no allow list still asks, for a commit with a here-document too", () => {
    const policy = policyOf({ permissions: { ask: ["Bash(git commit:*)"] } });
    expect(policy.verdict("Bash(git commit -m \"$(cat <<'M'\nDon't rm\nM\n)\")")).toBe("ask");
    expect(policy.verdict("Bash(sudo git commit)")).toBe("deny");
  });

  test("a deny on Bash binds the shell's other doors", () => {
    const policy = permit(["*"], ["Bash(git push*)"]);
    const calls = [
      "Monitor(git push)",
      "shell_background(git push)",
      "PowerShell(ls)",
      "Monitor(ls)",
    ];
    expect(calls.map((call) => policy.verdict(call))).toEqual(["deny", "deny", "deny", "allow"]);
  });

  test.each([
    ["longer than 1 MB", `echo ${"a".repeat(1 << 20)}`],
    ["nests over 100", `${"( ".repeat(150)}ls${" )".repeat(150)}`],
    ["nests over 100", '"$('.repeat(300_000)],
    ["nests over 100", `${"env ".repeat(150)}ls`],
    [
      "too complex",
      `${Array.from({ length: 40 }, (_, n) => `f${n + 1}() { f${n}; f${n}; };`).join(" ")} ls`,
    ],
    ["control character", "ls \x01"],
  ])("a line is refused when it is: %s", (cause, command) => {
    expect(permit(["Bash"]).check({ tool: "Bash", input: { command } }).reason).toContain(cause);
  });
});

describe("a read of a path that only the run knows", () => {
  const allows = ["Bash(cat *)", "Bash(ls *)", "Bash(xargs *)", "Bash(find *)", "Bash(git *)"];
  const policy = permit(allows, ["Read(**/.env*)"]);
  const verdictOn = (command, more) =>
    policy.check({ tool: "Bash", input: { command }, ...more }).verdict;

  test.each([
    "ls -a | xargs cat",
    'cat -- "$(ls -a | tail -1)"',
    'ls -a | while read f; do cat < "$f"; done',
  ])("is refused under scoped allows, unless a sandbox holds it: %s", (command) => {
    expect([verdictOn(command), verdictOn(command, { sandboxed: true })]).toEqual([
      "deny",
      "allow",
    ]);
  });

  test("could show a credential store, with no deny at all", () => {
    expect(permit(allows).decide("Bash(ls -d ~/.ssh/* | xargs cat)").rule).toBe(
      "credential stores",
    );
  });

  test.each([
    "find src -name '*.ts' | xargs cat",
    'for f in src/*.ts; do cat "$f"; done',
    "cat /tmp/run-$$",
    "git diff $(git merge-base main HEAD)",
    'git log -p "$(git describe --tags --abbrev=0)..HEAD"',
    'for c in $(git rev-list -3 HEAD); do git show "$c"; done',
  ])("does not stop %s", (command) => expect(verdictOn(command)).toBe("allow"));
});
