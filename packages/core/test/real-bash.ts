import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { makeProject } from "./project.js";

const FOLDERS = ["docs", "dist", "src"];
const FILES = ["a", "locked", "push", "docs/a", "dist/a", "src/a"];
const LINKS = { out: "dist", "docs/up": "../src" };
const REAL = "bash sh env timeout nice xargs find cat head wc tee grep cut mktemp".split(" ");
const TIMEOUT = 20_000;

const which = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** What each stand-in does after it has logged its words. Git only honours `-C` and `--output`. */
const STAND_INS = {
  ls: "",
  tool: "",
  evil: "",
  git: `[ "$1" = -C ] && { cd -P "./$2" || exit; shift 2; }
[ "$1" = log ] || exit 0
for word; do
  [ "$last" = --output ] && echo >> "./$word"
  case $word in --) break ;; --output=*) echo >> "./\${word#*=}" ;; esac
  last=$word
done; exit 0`,
  ...Object.fromEntries(["touch", "cp", "mkdir"].map((name) => [name, `exec ${which(name)} "$@"`])),
};

// The log is the substitution's own pipe, so it ends only when every background job has.
const DRIVER = String.raw`ulimit -f 64; unset OLDPWD
while IFS= read -r -d '' LINE; do
  LOG=$(exec 9>&1 >/dev/null 2>&1 </dev/null; eval -- "$LINE")
  printf '%s\n' "${"$"}{LOG//[$'\n\r']/ }"
done`;

/** One bash that runs line after line, each in a subshell and in the same fresh project. `scripts` are more programs. */
export function startBash(scripts = {}) {
  const temp = makeProject();
  const [bin, home, root, scratch] = ["bin", "home", "work/project", "tmp"].map((name) =>
    join(temp, name),
  );
  for (const folder of [bin, home, root, scratch]) fs.mkdirSync(folder, { recursive: true });
  for (const name of REAL) fs.symlinkSync(which(name), join(bin, name));
  for (const [name, script] of Object.entries(STAND_INS)) {
    const log = `IFS='\x1f'; printf '%s\x1e' "${name}\x1f$*" >&9`;
    fs.writeFileSync(join(bin, name), `#!/bin/sh\n${log}\n${script}\n`, { mode: 0o755 });
  }
  for (const [name, script] of Object.entries(scripts))
    fs.writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const plant = (path) => {
    fs.writeFileSync(join(root, path), "a\n");
    fs.utimesSync(join(root, path), 0, 0);
  };
  for (const folder of FOLDERS) fs.mkdirSync(join(root, folder));
  for (const [path, target] of Object.entries(LINKS)) fs.symlinkSync(target, join(root, path));
  FILES.forEach(plant);

  /** The paths that have been written, which it puts back as they were. */
  function restore() {
    for (const name of fs.readdirSync(scratch)) fs.rmSync(join(scratch, name), { recursive: true });
    const written = [];
    for (const folder of ["", "../../home", ...FOLDERS]) {
      for (const name of fs.readdirSync(join(root, folder))) {
        const path = join(folder, name);
        if (FOLDERS.includes(path) || Object.hasOwn(LINKS, path)) continue;
        const planted = FILES.includes(path);
        if (planted && fs.statSync(join(root, path)).mtimeMs === 0) continue;
        written.push(path);
        if (planted) plant(path);
        else fs.rmSync(join(root, path), { recursive: true });
      }
    }
    return written;
  }

  const bash = spawn(join(bin, "bash"), ["--norc", "-c", DRIVER, "bash"], {
    cwd: root,
    env: { PATH: bin, HOME: home, TMPDIR: scratch },
    stdio: ["pipe", "pipe", "ignore"],
    detached: true,
  });
  const logs = createInterface({ input: bash.stdout })[Symbol.asyncIterator]();
  return {
    root,
    stop: () => bash.stdin.end(),
    /** The words of each stand-in that a line started, and the paths that it wrote. */
    async run(line) {
      const timer = setTimeout(() => process.kill(-bash.pid, "SIGKILL"), TIMEOUT);
      bash.stdin.write(`${line}\0`);
      const { value, done } = await logs.next();
      clearTimeout(timer);
      if (done) throw new Error(`Bash did not finish ${JSON.stringify(line)}`);
      const started = value.split("\x1e").slice(0, -1);
      return { started: started.map((entry) => entry.split("\x1f")), written: restore() };
    },
  };
}
