import { makeProject, permit } from "./project.js";
import { cases } from "./shell-cases.js";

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

/** Checks shell lines under one set of rules. See `cases`. */
export function judgeLines(
  title,
  { root = makeSecretProject(), allow = ["Bash"], deny = [] },
  expected,
) {
  cases(title, permit(allow, deny, { root }), expected);
}

/** Judges lines under an open shell with a deny on reading, on writing and on a command. */
export function judgeUnderDenies(expected) {
  const deny = ["Read(*.env)", "Write(*.env)", "Write(dist/**)", "Bash(git push*)"];
  judgeLines("an open shell", { allow: ["Read", "Write", "Bash"], deny }, expected);
}
