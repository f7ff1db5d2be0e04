import { expect, test } from "vitest";
import { makeProject, permit, policyOf } from "../../test/project.js";

// Each test stands for a fault that was reported in public. The inputs and verdicts are model-labelled.

const COMMIT = `Bash(git commit -m "$(cat <<'MSG'\nTidy docs; don't rm old pages\nMSG\n)")`;

// https://github.com/anthropics/claude-code/issues/37662
test("a deny sees the second command of a chain, and names it", () => {
  const decision = permit(["Bash"], ["Bash(npm publish:*)"]).decide(
    "Bash(npm test && npm publish)",
  );
  expect(decision).toMatchObject({ verdict: "deny", rule: "Bash(npm publish:*)" });
  expect(decision.reason.replace(decision.rule, "")).toContain("npm publish");
  expect(decision.reason).not.toContain("npm test");
});

test.each([
  // https://github.com/anthropics/claude-code/issues/16561
  [
    "a pipe of allowed commands",
    ["Bash(git log *)", "Bash(head *)"],
    "git log --oneline | head -3",
  ],
  // https://github.com/anthropics/claude-code/issues/95969
  ["a quoted pipe", ["Bash(rg *)"], "rg 'TODO|FIXME' src"],
  ["quoted operators", ["Bash(rg *)"], "rg 'a > b && c' src"],
  // https://github.com/anthropics/claude-code/issues/39653
  ["a double quote under a wildcard", ["Bash(jq *)"], `jq '.scripts["build"]' package.json`],
  // https://github.com/anomalyco/opencode/issues/14110
  ["a harmless variable", ["Bash(npm test *)"], "CI=1 npm test"],
  // https://github.com/gotgenes/pi-packages/issues/951
  ["discarding standard error", ["Bash(ls *)"], "ls build 2>/dev/null"],
])("allows %s", (_, rules, line) => {
  expect(permit(rules).verdict(`Bash(${line})`)).toBe("allow");
});

// https://github.com/anthropics/claude-code/issues/31117
test("a here-document commit message is text", () => {
  expect(permit(["Bash(git commit *)"]).verdict(COMMIT)).toBe("allow");
});

// https://github.com/Yeachan-Heo/oh-my-claudecode/issues/1651
test("a here-document does not lift an ask", () => {
  for (const allowed_tools of [[], ["Bash"]]) {
    const policy = policyOf({ permissions: { allowed_tools, ask: ["Bash(git commit:*)"] } });
    expect(policy.verdict(COMMIT)).toBe("ask");
  }
});

// https://github.com/anthropics/claude-code/issues/66176
test("a global git option does not hide the subcommand", () => {
  expect(
    permit(["Bash(git *)"], ["Bash(git push *)"]).decide("Bash(git -C apps/web push)"),
  ).toMatchObject({ verdict: "deny", rule: "Bash(git push *)" });
});

// https://github.com/dannymcc/harness/issues/46
test("git -C works inside the project, and a refusal says what would work", () => {
  const root = makeProject();
  const policy = permit(["Bash(git status:*)"], [], { root });
  expect(policy.verdict(`Bash(git -C ${root} status)`)).toBe("allow");
  expect(policy.decide(`Bash(git -C ${makeProject()} status)`)).toMatchObject({
    verdict: "deny",
    hint: expect.stringContaining("git status"),
  });
});

// https://github.com/AltimateAI/altimate-code/issues/859
test("an allowed reader cannot write by redirect", () => {
  expect(permit(["Bash(git show *)"]).decide("Bash(git show HEAD > notes.txt)")).toMatchObject({
    verdict: "deny",
    reason: expect.stringContaining("notes.txt"),
  });
});

// https://github.com/anthropics/claude-code/issues/15894
test("a relative argument meets an absolute rule", () => {
  const root = makeProject({ files: ["docs/a.md"] });
  expect(permit([`Edit(/${root}/docs/**)`], [], { root }).verdict("Edit(docs/a.md)", root)).toBe(
    "allow",
  );
});

// https://github.com/QwenLM/qwen-code/issues/6915
test.each(["src/../dist/a.js", "out/b.js"])("%s gets the verdict of where it leads", (path) => {
  const root = makeProject({ files: ["dist/a.js", "src/a.ts"], links: { out: "dist" } });
  expect(permit(["Write"], ["Write(dist/**)"], { root }).verdict(`Write(${path})`)).toBe("deny");
});
