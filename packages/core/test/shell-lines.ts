import { describe, expect, it } from "vitest";
import { makeProject, permit } from "./project.js";

/** A git repository with secrets that are hidden, plain, ignored and behind a link. */
function makeSecretProject() {
  const paths = [
    ".git/HEAD",
    ".env",
    "config/prod.env",
    "config/app.json",
    "dist/keep.txt",
    "src/a.ts",
    "src/a.pyc",
    "notes.txt",
    "app/main.ts",
    "app/.env",
    "app/local.env",
    "linked/a.ts",
  ];
  return makeProject({
    files: {
      ...Object.fromEntries(paths.map((path) => [path, "text\n"])),
      ".gitignore": "local.env\n",
    },
    links: { "linked/config": "../config", out: "dist" },
  });
}

/** Checks the verdict on shell lines, given one a row, under one set of rules. */
export function judgeLines(
  title,
  { root = makeSecretProject(), allow = ["Bash"], deny = [] },
  expected,
) {
  describe(title, () => {
    const policy = permit(allow, deny, { root });
    for (const [verdict, rows] of Object.entries(expected)) {
      it.each(rows.trim().split(/\n\s*/))(`${verdict}: %s`, (line) => {
        const decision = policy.decide(`Bash(${line})`);
        expect(decision.verdict, decision.reason).toBe(verdict);
      });
    }
  });
}

/** Judges lines under an open shell with a deny on reading, on writing and on a command. */
export function judgeUnderDenies(expected) {
  const deny = ["Read(*.env)", "Write(*.env)", "Write(dist/**)", "Bash(git push*)"];
  judgeLines("an open shell", { allow: ["Read", "Write", "Bash"], deny }, expected);
}
