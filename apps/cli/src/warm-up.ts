import { createPolicy, nodeFileSystem, parsePersona } from "@personakit/core";

const PERSONA = `---
name: warm-up
description: Uses what most personas use
permissions:
  allowed_tools: [Read, Grep, "Write(docs/**)", "Bash(git *)", "Bash(cd *)", "Bash(ls *)"]
  deny: ["Read(**/.env*)", "Bash(git push*)"]
---
`;

/** These are judged, and never run. */
const LINES = [
  "git status -s && git push -f origin | head",
  "git log --oneline -5; git diff HEAD -- src",
  "cd src && ls -la *.ts > ../docs/list.txt",
  'grep -rn "$(cat name.txt)" src | sed -n 1,5p',
  "rg -n 'a|b' src 2>/dev/null | wc -l",
  "find . -name '*.ts' | xargs cat",
  "npm test 2>&1 | tail -n 5",
];

/**
 * Makes V8 compile what most hook calls need. Saved bytecode holds only the functions that one run
 * has called, and that run's own call may have been a `Read`.
 */
export function warmUp(): void {
  const fs = { ...nodeFileSystem, stat: () => undefined, list: () => [] };
  const { check } = createPolicy(parsePersona(PERSONA), { fs });
  for (const command of LINES) check({ tool: "Bash", input: { command } });
  for (const tool of ["Read", "Write"]) check({ tool, input: { file_path: "docs/guide.md" } });
}
