import { expect, test } from "vitest";
import { createPolicy, nodeFileSystem, parsePersona } from "../index.js";

const fs = { ...nodeFileSystem, stat: () => undefined, home: () => "/home/me" };

test.each([
  ["src/hooks/**", "src/hooks/use-user.ts", "allow"],
  ["src/hooks/**", "src/hooks/.git/config", "deny"],
  ["config/**", "config/.git/hooks/pre-push", "deny"],
  ["src/agents/**", "src/agents/.claude/settings.json", "deny"],
  [".git/**", ".git/config", "deny"],
  [".git/**", ".git", "deny"],
  [".git", ".git", "allow"],
  [".git/hooks/*", ".git/hooks/pre-push", "allow"],
  ["**/hooks/**", ".git/hooks/pre-push", "allow"],
  ["{docs,.claude/agents}/**", ".claude/agents/a.md", "allow"],
  [".git/modules/*/config", ".git/modules/lib/config", "allow"],
  [".opencode/**", ".opencode/plugins/a.js", "allow"],
  [".opencode/**", ".opencode/personas/a.md", "deny"],
  ["personas/*", "personas/a.md", "allow"],
  ["PERSONA.md", "team/a/PERSONA.md", "allow"],
  ["~/.config/mew/**", "/home/me/.config/mew/config.toml", "allow"],
])("Write(%s) on %s: %s", (pattern, file_path, verdict) => {
  const persona = parsePersona(`---\nname: p\ntools: ["Write(${pattern})"]\n---\n`);
  const policy = createPolicy(persona, { root: "/project", fs });
  expect(policy.check({ tool: "Write", input: { file_path } }).verdict).toBe(verdict);
});

const limited = () =>
  createPolicy(parsePersona("---\nname: p\ntools: [Write]\n---\n"), {
    root: "/home/me/.codex/worktrees/app",
    fs,
  });

test.each([
  ...[".agents/pipelines/x.yaml", ".wave/pipelines/x.yaml", ".codex/config.toml", ".gemini/.env"],
  ...[".opencode/plugins/a.js", "opencode.jsonc", ".cursor/mcp.json", ".cursor/hooks.json"],
  ...[".vscode/tasks.json", ".github/hooks/a.json", ".github/mcp.json", ".husky/pre-commit"],
  ...["web/.envrc", ".git/commondir", ".git/worktrees/a/commondir", ".claude/skills/a/SKILL.md"],
  ...["~/.codex/config.toml", "~/.copilot/config.json", "~/.config/opencode/a.json", "~/.zshrc"],
])("%s is protected", (path) => {
  expect(limited().checkPath(path, "write").rule).toBe("protected files");
});

test.each([
  ...["src/a.ts", ".agents/output/a.json", ".env", ".github/workflows/ci.yml"],
  ...[".vscode/extensions.json", ".cursor/rules/a.mdc", "docker/.bashrc"],
])("%s is not", (path) => {
  expect(limited().checkPath(path, "write").verdict).toBe("allow");
});
