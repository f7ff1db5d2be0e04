import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { makeProject, permit } from "../../../../test/project.js";

const SECRET_FILES = [".env", "web/.env.local", "secrets/a/key", "web/my [1].pem"];

test.each(["grep -r KEY", "grep -rn --include='*' KEY . 2>/dev/null", "rg -uu KEY ."])(
  "the search that a hint gives for %s finds the rest and no secret",
  (command) => {
    const secrets = Object.fromEntries(SECRET_FILES.map((path) => [path, "KEY=quince"]));
    const root = makeProject({ files: { ...secrets, "web/a.ts": "KEY is read here" } });
    const policy = permit(["Bash"], ["Read(**/.env*)", "Read(secrets/**)", "Read(web/my*)"], {
      root,
    });
    const [, line] = /`(.*)`/.exec(policy.check({ tool: "Bash", input: { command } }).hint);
    const printed = execFileSync("bash", ["-c", line], { cwd: root, encoding: "utf8" });
    expect(printed).toContain("is read here");
    expect(printed).not.toContain("quince");
  },
);
