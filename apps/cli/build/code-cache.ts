import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SAMPLE = `---
name: sample
description: Uses what most personas use
template: true
permissions:
  allowed_tools: [Read, Grep, Glob, "Write(docs/**)", "Edit(*.md)", "Bash(git *)", "Bash(npm test*)"]
  ask: [WebFetch]
  deny: ["Read(**/.env*)", "Bash(git push*)"]
---
{{ transclude("mew://system_prompts/base") }}
{% if supports_vision and not has_tool("bash") %}{{ persona_name }}{% else %}{{ tools | join(", ") }}{% endif %}
{% for tool in tools %}{{ tool }}{% endfor %}
`;

const CALLS = [
  "Read(src/app.ts)",
  "Read(.env)",
  "Write(docs/guide.md)",
  "Grep(src)",
  "Bash(git status && git log --oneline -5 | head -n 3)",
  'Bash(cd src; grep -rn "$HOME" *.ts > out.txt 2>&1; npm test)',
  "Bash(cat a.txt | sed -n 1,5p; ls -la; find . -name '*.ts')",
];

const HOOK_EVENT = JSON.stringify({
  tool_name: "Bash",
  tool_input: { command: "git status -s && git push -f origin | head" },
});

/** V8 compiles a function when it is first called, so the cache holds what these commands run. */
const COMMANDS = [
  ["hook", ".mew/personas/sample/PERSONA.md"],
  ["--help"],
  ["list"],
  ["render", "sample"],
  ["check", "sample", ...CALLS],
];

/** Runs the common commands in a scratch project. The first run of each saves its bytecode. */
export function saveCodeCache(launcher: string): void {
  const cwd = mkdtempSync(join(tmpdir(), "personakit-build-"));
  try {
    // This much makes a repository, so that no folder above is taken for the project.
    for (const folder of ["objects", "refs"])
      mkdirSync(join(cwd, ".git", folder), { recursive: true });
    writeFileSync(join(cwd, ".git/HEAD"), "ref: refs/heads/main\n");
    mkdirSync(join(cwd, ".mew/personas/sample"), { recursive: true });
    writeFileSync(join(cwd, ".mew/personas/sample/PERSONA.md"), SAMPLE);
    for (const args of COMMANDS) {
      const { status, stderr } = spawnSync(process.execPath, [launcher, ...args], {
        cwd,
        env: { HOME: join(cwd, "home") },
        input: HOOK_EVENT,
        encoding: "utf8",
      });
      // A refused call exits with 1, and says so on standard output.
      if (stderr || (status !== 0 && status !== 1)) {
        throw new Error(`persona ${args[0]} failed in the build: ${stderr}`);
      }
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
