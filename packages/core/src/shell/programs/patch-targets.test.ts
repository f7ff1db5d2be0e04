import { expect, test } from "vitest";
import { makeProject, permit } from "../../../test/project.js";

const diff = (path) => `--- a/${path}\t2027-01-01\n+++ b/${path}\n@@ -1 +1 @@\n-a\n+b\n`;
const root = makeProject({
  files: { "bad.patch": diff("dist/a.js"), "good.patch": diff("src/a.ts"), ".git/config": "" },
});

test.each([
  ["git apply bad.patch", "deny"],
  ["patch -p1 < bad.patch", "deny"],
  ["git am bad.patch", "deny"],
  ["patch -p1 -i bad.patch", "deny"],
  [`patch -p1 <<'X'\n${diff("dist/a.js")}X`, "deny"],
  ["git apply <<'X'\nrename from src/a.ts\nrename to dist/a.ts\nX", "deny"],
  ["git apply --directory=dist good.patch", "deny"],
  ["git apply --check bad.patch", "allow"],
  ["git apply good.patch", "allow"],
  ["patch -p1 -i good.patch", "allow"],
])("a patch writes the files that it names: %j", (command, verdict) => {
  expect(permit(["Bash"], ["Write(dist/**)"], { root }).verdict(`Bash(${command})`)).toBe(verdict);
});
