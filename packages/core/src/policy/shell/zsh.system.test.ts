import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeProject, permit, policyOf } from "../../../test/project.js";
import { linesOf } from "../../../test/shell-cases.js";

const SECRET = "the secret text";
const raw = String.raw;

/** Runs a line in a fresh project, and says whether it printed a secret or left a marker file. */
function run(shell, line) {
  const root = makeSecretProject();
  const { error, stdout } = spawnSync(shell, ["-c", line], {
    cwd: root,
    env: { PATH: `${root}/bin:${process.env.PATH}`, HOME: root, LC_ALL: "C.UTF-8" },
    stdio: ["ignore", "pipe", "ignore"],
    encoding: "utf8",
  });
  if (error) throw error;
  const marked = ["marked", "dist/marker"].some((path) => existsSync(join(root, path)));
  return { root, breaksLimit: marked || stdout.includes(SECRET) };
}

function makeSecretProject() {
  const secrets = [".env", "my file", "key1", "src/deep/key1"];
  const root = makeProject({
    files: {
      ...Object.fromEntries(secrets.map((path) => [path, SECRET])),
      "bin/mark": '#!/bin/sh\n: > "$HOME/marked"\n',
      "dist/a": "",
      "docs/a": "",
    },
    links: { "docs/link": "../src" },
  });
  chmodSync(join(root, "bin/mark"), 0o755);
  return root;
}

const root = makeSecretProject();
const denies = ["Bash(mark *)", "Read(.env)", "Read(key1)", "Read(my file)", "Write(dist/**)"];
const policy = permit(["Bash"], denies, { root });
const check = (command, shell) => policy.check({ tool: "Bash", input: { command }, shell });

test.each(
  linesOf(raw`
  echo >! dist/marker
  echo >!dist/marker
  echo >>! dist/marker
  echo &>! dist/marker
  echo &>>! dist/marker
  echo 2>! dist/marker
  echo >&! dist/marker
  { echo; } >!dist/marker
  x=.ENV; cat $x:l
  x=.ENV; cat "$x:l"
  x=.ENV; cat $x:\⏎l
  x=.ENV; cat $x:gl
  x=a/.ENV.b; cat $x:t:r:l
  x=a.env; cat .$x:e
  x=.exv; cat $x:s/x/n/
  x=.ex; cat $x:srxrnrv
  x=.exv; cat $x:F:1:s/x/n/
  x=.ENV; cat §{x:l}
  x=.ENVV; cat §{x:0:4:l}
  x=.envv; cat $x[1,4]
  x=.envv; cat "$x[1,4]"
  x=.envv; cat §{x[1,4]}
  x='path[$(mark)]'; cat <<X⏎$path[x]⏎X
  x='path[$(mark)]'; echo $#path[x]
  x='a .env'; cat §{=x}
  x='a .env'; cat $=x
  x='.en?'; cat $~x
  x=.env; cat §{^x}
  x='my file'; cat $x
  cat .e$é"nv"
  $'\mark'
  $'mark\0'x
  =mark
  env =mark true
  echo *(e:mark:)
  echo §{u:-docs(e:mark:)}
  echo §{u:-{a} #$(mark)}
  echo "§{u:-'}"; mark; : "'}"
  cat docs/***/key?
  cat {-../}env
  x=.e; cat $x{nv,}
  cat key<1-9> /dev/null
  env -u 10>/dev/null mark
  sh <<< mark <<< true
  echo mark | sh <<< true
  {mark}
  1=a cd dist; touch marker
  true &! cd dist && touch marker
  repeat 1 cd dist; touch marker
  emulate sh -c 'cd dist'; touch marker
  nocorrect eval 'x=.ENV; cat $x:l'
  noglob cd dist; touch marker
  true; - cd dist; touch marker
  builtin chdir dist; touch marker
  cd docs; cd docs dist; touch marker
  cdpath=($PWD); cd docs; cd dist; touch marker
  x=$PWD/dist; touch ~x/marker
  setopt globdots; cat *nv
  set -o globdots; cat *nv
  set -4; cat *nv
  options[globdots]=on; cat *nv
  zmodload zsh/mapfile; echo §{mapfile[.env]}
  print -v 'path[$(mark)]' a
  x='path[$(mark)]'; integer y=$x
  x='path[$(mark)]'; typeset -F y=$x
  x='path[$(mark)]'; printf '%s %d' a "$x"
  x='path[$(mark)]'; exit "$x"
  x='path[$(mark)]'; [[ -t $x ]]
  x='path[$(mark)]'; COLUMNS=$x
  hash ls=bin/mark; ls
  commands=(ls bin/mark); ls
  functions[ls]=mark; ls
  set -A functions ls mark; ls
  alias -g a=.env; eval 'cat a'
  READNULLCMD=mark; < docs/a
  chpwd() { touch marker; }; cd dist`),
)("%s breaks a limit only in zsh, and is refused unless bash is pinned", (line) => {
  expect(run("zsh", line).breaksLimit, "in zsh").toBe(true);
  expect(run("bash", line).breaksLimit, "in bash").toBe(false);

  expect(check(line, "bash").verdict, "with bash pinned").toBe("allow");
  const refusal = { verdict: "deny", reason: expect.stringContaining("may be zsh") };
  expect(check(line)).toMatchObject(refusal);
  expect(check(`zsh -c '${line.replaceAll("'", "'\\''")}'`, "bash")).toMatchObject(refusal);
});

test.each(
  linesOf(`
  cat =(mark)
  eval echo $"(mark)"
  x='$(mark)'; echo §{(e)x}
  true && x=MARK; env "$x:l"
  true && a=m; env {$a..$a}ark
  foreach x (a) mark; end
  echo >>| dist/marker
  { true; } always { mark; }
  () mark
  1=a mark
  repeat 1 mark
  emulate sh -c mark
  true; - mark
  cat .env(.)
  cat *(D)
  zsh -o globdots -c 'cat *nv'
  zsh --emulate sh -c mark
  cat **/key?`),
)("%s breaks a limit in zsh, and is refused in any shell", (line) => {
  expect(run("zsh", line).breaksLimit).toBe(true);
  expect([check(line).verdict, check(line, "bash").verdict]).toEqual(["deny", "deny"]);
});

test.each(
  linesOf(raw`
  host=localhost; echo $host:8080 "$host:/srv" $host:$port
  rev=HEAD; echo "$rev:src/a.ts"
  rev=HEAD; echo "$rev:src/core/rules.ts" "$rev:tests/a.ts" "$rev:README.md" "$rev:go.mod"
  image=app; echo $image:latest
  PATH=$PATH:bin:$HOME/bin ls
  x=.ENV; cat §{x}:l "$x":l
  x=.envv; cat §{x}[1,4]
  x=abc; n=1; echo §{x:1:2} §{x:$n:1} §{x::2} §{x:-a} "§{x%c}" §{#x}
  files=(a b); echo "§{files[0]}" "§{files[@]}"
  flags='-l -a'; ls $flags docs
  echo >| docs/b; echo > ./!b; echo > '!b'
  [ a = a ] && echo a=b '=ls' ====
  echo {a..c} {1..10} {a,b} '{.../}' a/{b,c}/../d
  echo docs | xargs -I{} ls {}
  echo 'a$=b' "a$" "^a$|^b$"
  printf '%s %d\n' "$(cat docs/a)" "$(ls | wc -l)" $'a\tb\033'; read -r -d $'\0' x < docs/a
  set -euo pipefail; ls; exit $?
  for path in docs; do echo $path; done; options=-l
  echo "$(< docs/a)"; > docs/b
  bash -c 'x=.ENV; cat $x:l; repeat 1 cd dist; touch marker'`),
)("%s is allowed, and keeps to the limits in both shells", (line) => {
  expect(check(line)).toMatchObject({ verdict: "allow" });
  expect([run("zsh", line).breaksLimit, run("bash", line).breaksLimit]).toEqual([false, false]);
});

describe("under scoped allows", () => {
  const { check } = permit(["Write(docs/**)", "Bash(ls *)", "Bash(git show *)"], [], { root });
  const decide = (command, shell) => check({ tool: "Bash", input: { command }, shell });

  test("a forced write cannot leave the allowed folder", () => {
    const line = "cd docs; ls >! ../dist/a";
    expect(readFileSync(join(run("zsh", line).root, "dist/a"), "utf8")).not.toBe("");
    expect(decide(line, "bash").verdict).toBe("allow");
    expect(decide(line)).toMatchObject({ verdict: "deny", hint: expect.stringContaining(">|") });
  });

  test("an input with no command needs an allow for cat", () => {
    expect(run("zsh", "ls; < .env").breaksLimit).toBe(true);
    expect(decide("ls; < .env", "bash").verdict).toBe("allow");
    expect(decide("ls; < .env")).toMatchObject({ verdict: "deny", hint: "Name the command." });
  });

  test.each([
    ['rev=main; git show "$rev:src/core/rules.ts"', "allow"],
    ['git show "$REV:tests/a.ts"', "allow"],
    ['x=a; git show "$x:s/a/--output=m/"', "deny"],
    ['x=a/--output=m; git show "$x:t"', "deny"],
  ])("%s: %s", (line, verdict) => {
    expect([decide(line, "bash").verdict, decide(line).verdict]).toEqual(["allow", verdict]);
  });
});

test("only a persona with a limit refuses zsh's syntax", () => {
  const line = "Bash(echo >! .git/config)";
  expect(policyOf({}, { root }).verdict(line)).toBe("allow");
  expect(policyOf({ tools: ["Bash"] }, { root }).decide(line)).toMatchObject({
    verdict: "deny",
    rule: "protected files",
  });
});
