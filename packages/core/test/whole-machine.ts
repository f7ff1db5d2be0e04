import { nodeFileSystem } from "../src/index.js";
import { makeProject, permit } from "./project.js";

const machine = makeProject({
  files: {
    "work/app/.git/HEAD": "ref: refs/heads/main\n",
    "tmp/linked/.git": "gitdir: /work/app/.git/worktrees/linked\n",
    ...Object.fromEntries(
      `work/app/.git/objects/a work/app/.git/refs/a work/app/.git/hooks/pre-push work/app/.env work/app/src/a.go work/app/src/b.go
      work/app/odd/a;b.txt work/app/odd/c;d/e work/app/dist/a work/app/keys/a home/me/a
      tmp/old/.git/config tmp/main/.git/worktrees/a/HEAD`
        .split(/\s+/)
        .map((path) => [path, "text\n"]),
    ),
  },
  links: { "tmp/alias/.git": "/work/app/.git" },
});

/** The temp folder above as a whole machine, so that the project is not in `/tmp`. */
export function fileSystem(variables = {}) {
  const inMachine = (name) => [name, (path) => nodeFileSystem[name](machine + path)];
  return {
    home: () => "/home/me",
    variable: (name) => variables[name],
    ...Object.fromEntries(["stat", "list", "readLink", "readFile"].map(inMachine)),
  };
}

const DENIES = [
  "Bash(git push*)",
  "Bash(rm -rf /)",
  "Read(**/.env*)",
  "Read(keys/**)",
  "Write(dist/**)",
];
export const policy = permit(["Read", "Write", "Bash"], DENIES, {
  root: "/work/app",
  fs: fileSystem(),
});
