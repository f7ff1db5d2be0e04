import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { inspectCommand } from "./inspect-command.js";

const root = mkdtempSync(join(tmpdir(), "personakit inspect-"));
afterAll(() => rmSync(root, { recursive: true }));
mkdirSync(join(root, "hooks"));
for (const [name, text] of Object.entries({
  "hooks/guard.sh": `#!/bin/bash
set -euo pipefail
input=$(cat)
command=$(echo "$input" | jq -r '.tool_input.command // empty')
if echo "$command" | grep -q 'push'; then echo "Not here" >&2; exit 2; fi`,
  "hooks/outer.sh": '#!/usr/bin/env bash\nsource "$(dirname "$0")/inner.sh"',
  "hooks/inner.sh": "python3 hooks/check.py",
  "hooks/check.py": "",
  "server.js": "",
  "server.json": "",
  "notes.md": "",
}))
  writeFileSync(join(root, name), text);
symlinkSync("notes.md", join(root, "link.log"));

test.each([
  ['"$TOP"/hooks/guard.sh', true, ["hooks/guard.sh"]],
  ["bash $TOP/hooks/guard.sh", true, ["hooks/guard.sh"]],
  ["jq -r .tool_name >> calls.log", true, []],
  ["cat notes.md 2>/dev/null", true, []],
  ["./hooks/outer.sh", false, ["hooks/outer.sh", "hooks/inner.sh", "hooks/check.py"]],
  ["node server.js --config=server.json notes.md", false, ["server.js", "server.json"]],
  ["cd $TOP && uv run hooks/check.py", false, ["hooks/check.py"]],
  ["hooks/missing.sh", false, ["hooks/missing.sh"]],
  ["notify-send Claude 'Needs you'", true, []],
  ["awk -f server.json", false, ["server.json"]],
  ["cat notes.md > hooks/guard.sh; hooks/guard.sh", false, []],
  ["npx -y @acme/server", false, []],
  ["npm run lint", false, []],
  ["git commit -am wip", false, []],
  ["jq -r .tool_input.file_path | xargs cat", false, []],
  ["cat *.md", false, []],
  ["date >> link.log", false, []],
  ["cat notes.md | sh", false, []],
  ["echo 'open", false, []],
])("%s", (line, isPlain, scripts) => {
  const facts = inspectCommand(line, { root, folder: "", variable: "TOP" });
  expect(facts).toMatchObject({ isPlain, scripts });
});
