import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { makeProject, policyOf } from "../../../test/project.js";

const root = makeProject({
  files: [
    "src/a.ts",
    "src/b.ts",
    "docs/a.md",
    "build/x",
    "packages/core/a.ts",
    "scripts/check.sh",
    "notes.txt",
    "package.json",
    ".env",
    ".git/config",
    ".git/hooks/pre-commit.sample",
    ".claude/settings.json",
    "node_modules/p/.claude/settings.json",
  ],
});

const [, navigatorLines, implementerLines] = readFileSync(
  new URL("../../../test/ordinary-lines.txt", import.meta.url),
  "utf8",
)
  .split(/^\[(?:navigator|implementer)\]$/m)
  .map((part) =>
    part
      .trim()
      .split("\n")
      .map((line) => line.replaceAll("⏎", "\n")),
  );

const roles = [
  {
    role: "navigator",
    lines: navigatorLines,
    allowed_tools: ["Read", "Glob", "Grep", "Bash(git log*)", "Bash(git status*)"],
    deny: ["Write(*)", "Edit(*)", "Bash(git commit*)", "Bash(git push*)"],
  },
  {
    role: "implementer",
    lines: [...navigatorLines, ...implementerLines],
    allowed_tools: ["Read", "Write", "Edit", "Bash", "Glob", "Grep"],
    deny: ["Bash(rm -rf /*)", "Bash(sudo *)"],
  },
];

describe.each(roles)("the $role", ({ role, lines, allowed_tools, deny }) => {
  const policy = policyOf(
    { permissions: { allowed_tools, deny }, sandbox: { allowed_domains: [] } },
    { root },
  );

  test.each(lines)("may run %s", (command) => {
    const sandboxed = role === "implementer";
    const { verdict, reason } = policy.check({ tool: "Bash", input: { command }, sandboxed });
    expect(verdict, reason).toBe("allow");
  });
});
