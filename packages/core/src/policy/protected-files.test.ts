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
  ["personas/*", "personas/a.md", "allow"],
  ["PERSONA.md", "team/a/PERSONA.md", "allow"],
  ["~/.config/mew/**", "/home/me/.config/mew/config.toml", "allow"],
])("Write(%s) on %s: %s", (pattern, file_path, verdict) => {
  const persona = parsePersona(`---\nname: p\ntools: ["Write(${pattern})"]\n---\n`);
  const policy = createPolicy(persona, { root: "/project", fs });
  expect(policy.check({ tool: "Write", input: { file_path } }).verdict).toBe(verdict);
});
