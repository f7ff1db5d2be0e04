import { expect, test } from "vitest";
import { permit } from "../../../test/project.js";
import { cases } from "../../../test/shell-cases.js";
import { fileSystem, policy } from "../../../test/whole-machine.js";

cases("values that the line gives", policy, {
  allow: `
    b=./bin/tool; "$b" --help
    out=/tmp/stage; rm -rf "$out"
    out=/tmp/stage⏎rm -rf $out⏎mkdir "$out"
    cd src && out=/tmp/stage⏎rm -rf "$out"
    a=/tmp && b=$a/x && ls || rm -rf "$b"; rm -rf "$b"
    make && py=python3 && $py -m pytest
    export OUT=/tmp/stage; rm -rf "§{OUT:?}"
    run="go test -count=1"; $run ./...
    run=(go test "./a b"); "§{run[@]}" -v
    a=/tmp; b=$a/x; c=$b/y; rm -rf "$c"
    for v in A B; do echo "$v=§{!v}" "§{!v:-unset}"; done
    for tool in node go; do $tool --version; done
    for verb in status log; do for n in 1 2; do git $verb -$n; done; done
    for f in src/*.go; do rm -rf "§{f%.go}"; done
    f() { local d=/tmp/a; rm -rf "$d"; }; f
    source venv/bin/activate; py=python; $py -V
    d=/tmp/run-$(date +%s); rm -rf "$d"
    $(pwd)/bin/tool; cd src && rm -rf "$(pwd)"
    top=$(git rev-parse --show-toplevel); $top/bin/tool
    f=src/a.go; rm -rf "$(dirname $f)" "$(basename $f .go)"
    $(which node) -v; "$(command -v go)" version
    $(go env GOPATH)/bin/lint run
    $JAVA_HOME/bin/java -version
    py=$(which python3); $py x.py
    py=$(command -v python3 || command -v python); $py -m pytest
    source $VIRTUAL_ENV/bin/activate
    source $(poetry env info --path)/bin/activate
    if [ -x venv/bin/python ]; then py=venv/bin/python; else py=python3; fi⏎$py -V
    [ -x mvnw ] && mvn=./mvnw || mvn=mvn; $mvn test
    case $(uname) in Darwin) s=gsed;; *) s=sed;; esac; $s --version
    rm -rf "§{TMPDIR:-/tmp}"`,
  deny: {
    "Bash(git push*)": `
      g=git; $g push
      for verb in log push; do git $verb; done
      for a in ls git; do for b in x push; do $a $b; done; done
      v=log; for n in 1 2; do git $v; v=push; done
      v=log; f() { v=push; }; f; git $v
      v=log; read v; git $v
      v=pu; v+=sh; git $v
      v=log; eval v=push; git $v
      v=log; source ./values; git $v
      v=log; export $(cat values); git $v
      declare -l v; v=PUSH; git $v
      v=log; unset v; git $v push
      false && v=log; git $v
      ls && v=log && ls || git $v
      ls || v=log && git $v
      v=log | cat; git $v
      v=log & git $v
      (v=log); git $v
      v=log; bash -c 'git $v push'
      : $((1/0)); v=log⏎git $v push
      exit 1 2; v=log⏎git $v push
      local v=log; git $v push
      f() { local v=log; trap 'git $v push' EXIT; }; f
      if [ -x a ]; then v=log; else v=push; fi; git $v
      if [ -x a ]; then v=log; fi; git $v
      if [ -x a ]; then v=log; else w=log; fi; git $v
      if [ -x a ]; then v=log; else v=log & fi; git $v
      if exit 1 2; then v=log; else v=show; fi⏎git $v
      case $u in a) v=log;; b) v=show;; esac; git $v
      [ -x a ] && v=log || ls; git $v
      g=$(which hg || which git); $g push
      v=apush; git §{v#a}
      a=push; v=a; git §{!v}
      $(which absent) git push
      $(which git) push
      $GIT_HOME/bin/git push`,
    "unknown code": `
      g=gi?; tar xf a.tar; $g push
      IFS=,; run=git,push; $run
      v='a[$(git push)]'; echo "§{!v}"
      PATH='/git push'; $(which x)
      go env -w GOPATH='/git push '; $(go env GOPATH)/x
      export "$(cat values)"; $u/x
      $(ls $u)/x
      export "$(cat values)"; bash $u/x
      g=$(which hg || cat values); $g
      $u`,
    "Bash(rm -rf /)": `
      out=/; rm -rf "$out"
      test -d a && out=/tmp/a; rm -rf "$out/"
      rm -rf "$(dirname /a)"`,
    "Write(dist/**)": `
      for d in src dist; do for f in a b; do touch $d/$f; done; done
      cd src; touch "$(git rev-parse --show-toplevel)/dist/b"`,
  },
});

cases("mktemp", policy, {
  allow: `
    w=$(mktemp -d); rm -rf "$w"
    w=´mktemp -d´; rm -rf $w/
    w="$(mktemp --directory --tmpdir run.XXXXXX 2>/dev/null)" || exit 1; rm -rf "$w"
    w=$(mktemp -d /tmp/run-XXXX); trap 'rm -rf "$w"' EXIT; "$w/tool"
    w=$(mktemp -dt run); rm -rf "$w"
    TMPDIR=$(mktemp -d) && cd "$TMPDIR" && rm -rf "$TMPDIR"
    w=$(mktemp -d); export PATH="$w:$PATH"; rm -rf "$w/"
    w=$(mktemp -d -p src); rm -rf "$w"
    w=$(mktemp -d "§{TMPDIR:-/tmp}/run.XXXXXX"); cd "$w"; mkdir dist; touch dist/a`,
  deny: {
    "Bash(rm -rf /)": `
      w=$(mktemp -d -p missing); rm -rf "$w/"
      w=$(mktemp -dt run); rm -rf "$w/"
      w=$(mktemp -d >/dev/null); rm -rf "$w/"
      w=$(mktemp -d --nonsense); rm -rf "$w/"
      TMPDIR=/missing; w=$(mktemp -d); rm -rf "$w/"
      TMPDIR=/missing w=$(mktemp -d); rm -rf "$w/"
      for n in 1 2; do w=$(mktemp -d); rm -rf "$w/"; TMPDIR=/missing; done
      mktemp() { echo /; }; w=$(mktemp -d); rm -rf "$w"
      w=$(mktemp -d); rm -rf "$w/../.."`,
    "Write(dist/**)": `
      w=$(mktemp -d -p missing); cd "$w"; touch dist/a
      w=$(mktemp -d); rmdir "$w"; ln -s /work/app/dist "$w"; touch "$w/a"
      rm -r src; ln -s dist src; touch src/a
      w=$(mktemp); cd "$w"; touch dist/a
      w=$(mktemp -d); rmdir "$w"; cd "$w"; touch dist/a`,
  },
});

const exceptInTemp = { rule: "Bash(rm -rf /*)", except: ["/tmp/**"] };
cases(
  "an exception for the temp folder",
  permit(["Bash"], [exceptInTemp], { root: "/work/app", fs: fileSystem() }),
  {
    allow: `
    w=$(mktemp -d); rm -rf "$w"
    find /tmp -maxdepth 1 -name 'run-*' -exec rm -rf {} +
    find /tmp/old -name a -print0 | xargs -0 rm -rf
    rm -rf /tmp/run-$$ "/tmp/run.$(date +%s).$RANDOM"`,
    deny: {
      "Bash(rm -rf /*)": `
      rm -rf /tmp/$(true)
      find /tmp -maxdepth 0 -exec rm -rf {} +
      find /tmp/old /home -name a -exec rm -rf {} +
      find /home -name a | xargs rm -rf
      find /tmp/old -name a -exec rm -rf {} /home +
      find /tmp/old -name a -exec rm -rf {}/../../../home ';'
      find "$u" -name a | xargs rm -rf
      rm -rf "/tmp/run-$u"
      rm -rf /tmp/run-$$/../..
      rm -rf /var/run-$$`,
    },
  },
);

test("find hands on its start when that is a file that it looks for", () => {
  const { verdict } = permit(["Bash"], ["Bash(rm /home/me/a)"], {
    root: "/work/app",
    fs: fileSystem(),
  });
  expect(verdict("Bash(find /home/me/a -type f -exec rm {} +)")).toBe("deny");
});

test("mktemp and $TMPDIR lead to the user's temp folder", () => {
  const fs = fileSystem({ TMPDIR: "/home/me" });
  const { decide } = permit(["Bash"], ["Write(~/**)"], { root: "/work/app", fs });
  for (const line of ['touch "$(mktemp)"', "touch $TMPDIR/a"])
    expect(decide(`Bash(${line})`).rule, line).toBe("Write(~/**)");
});

cases("numbers from programs", policy, {
  allow: `
    n=$(grep -n main src/a.go | head -1 | cut -d: -f1); sed -n "$((n+1))p" src/a.go
    n=$(rg -n main src/a.go | awk -F: '{print $1}'); echo $((n-1))
    grep -n func src/a.go | while IFS=: read -r n text; do sed -n "$((n+1))p" src/a.go | wc -l; done
    while IFS=: read n text; do echo $((n+1)); done < <(grep -n func src/a.go)
    for f in src/*.go; do n=$(grep -n main $f | sed 's/:.*//'); echo $((n+1)); done
    grep -n main src/a.go | cut -d: -f1 | xargs -I{} sh -c 'echo $(({}+1))'
    echo $(($(jq '.items | length' a.json) + $(du -sk src | cut -f1) + $(ls | wc -l | xargs)))
    n=$(wc -l src/a.go | awk '{print $1}'); echo $((n/2))
    n=$(awk '/main/ {print NR; exit}' src/a.go); echo $((n/2))
    n=$(sed -n '/main/=' src/a.go); echo $((n/2))
    s=$(curl -s -o /dev/null -w '%{http_code}' localhost:3000); [ $s = 200 ]
    pid=$(lsof -ti:3000); [ -z $pid ] || [ $(id -u) -eq 0 ]
    echo $(($(stat -f%z src/a.go) / 1024))
    make -j$(($(sysctl -n hw.ncpu) * 2))
    n=$(tool | grep -oE '[0-9]+' | tail -1); echo $((n/2))`,
  deny: {
    "unknown code": `
      n=$(grep -n a src/a.go src/b.go | cut -d: -f1); echo $((n))
      n=$(grep -Hn a src/a.go | cut -d: -f1); echo $((n))
      n=$(grep -n -A1 a src/a.go | cut -d: -f1); echo $((n))
      n=$(jq -r '.name, length' a.json); echo $((n))
      n=$(curl -o /dev/null -w '%{http_code}' a.test b.test); echo $((n))
      n=$(curl -D - -o /dev/null -w '%{http_code}' a.test); echo $((n))
      n=$(rg -n a src | cut -d: -f1); echo $((n))
      n=$(grep -n a src/a.go | cut -d: -f2); echo $((n))
      n=$(wc -l src/a.go | tr -d ' ' | awk '{print $1}'); echo $((n))
      grep -n a src/a.go | while IFS=: read -r n; do echo $((n)); done
      grep -n a src/a.go | while read -r n text; do echo $((n)); done
      grep -n a src/a.go | while IFS=: read -r n text; do echo $((n)); read -n2 x; done
      n=$(grep -n a src/a.go | { head -c2 >/dev/null; cut -d: -f1; }); echo $((n))`,
  },
});

cases("found paths inside a script", policy, {
  allow: String.raw`
    find src -name '*.go' -exec sh -c 'echo "== {}"; head {}' \;
    find /work/app/src -name cache -exec rm -rf {} +
    ls | xargs -I{} sh -c 'echo {}; wc -l {}'
    ls -t src/*.go | head -3 | xargs -I{} sh -c 'head {}'
    find src -type f | head -5 | xargs -I{} sh -c 'wc -l "{}"'`,
  deny: {
    "unknown code": String.raw`
      find odd -name '*.txt' -exec sh -c 'head {}' \;
      find odd -mindepth 1 -type d -prune | xargs -I{} sh -c 'ls {}'
      touch 'src/a;b'; find src -exec sh -c 'head {}' \;
      find src -exec sh -c '{} push' \;
      find odd | xargs -I@ find src -exec sh -c 'head @' \;
      ls odd | xargs -I{} sh -c 'head {}'
      ls -d odd/c* | xargs -I{} sh -c 'head {}'
      ls -R | xargs -I{} sh -c 'head {}'
      ls "$u" | xargs -I{} sh -c 'head {}'
      git ls-files src | xargs -I{} sh -c 'head {}'`,
    "Bash(rm -rf /)": "find / -maxdepth 0 -exec rm -rf {} +",
    "Bash(git push*)": String.raw`find src -exec sh -c 'git push {}' \;`,
  },
});

cases("scratch repositories and empty folders", policy, {
  allow: `
    cd /tmp && rm -rf t && mkdir t && cd t && git init && git config core.excludesfile a
    w=$(mktemp -d); cd "$w"; git init; git config core.hooksPath hooks
    git -C /tmp/old config core.editor vim
    git clone -q . /tmp/t && cd /tmp/t && git remote set-url origin https://a.test/b
    echo true > /tmp/old/.git/hooks/pre-commit; chmod +x /tmp/old/.git/hooks/pre-commit
    mkdir -p .claude/skills/review
    rm -rf example/.codex`,
  deny: {
    "protected files": `
      git config core.hooksPath hooks
      cd /tmp/missing; git config core.hooksPath hooks
      git -C /tmp/old config --global core.hooksPath hooks
      git -C /tmp/linked config core.hooksPath hooks
      git -C /tmp/alias config core.hooksPath hooks
      git -C /tmp/main config core.hooksPath hooks
      git worktree add /tmp/t && git -C /tmp/t config core.hooksPath hooks
      git worktree add /tmp/t && git -C /tmp/t remote add a https://a.test/b
      git clone --template=t . /tmp/t && git -C /tmp/t config core.hooksPath hooks
      GIT_DIR=/work/app/.git git -C /tmp/old config core.hooksPath hooks
      echo gitdir: /work/app/.git > /tmp/t/.git; git -C /tmp/t config core.hooksPath hooks
      cp -r /tmp/linked /tmp/t; git -C /tmp/t config core.hooksPath hooks
      ln -s /work/app /tmp/t; echo a > /tmp/t/.git/hooks/pre-commit
      echo /work/app/.git > /tmp/old/.git/commondir
      cd /tmp/old && git --git-dir=/work/app/.git init
      echo a > /tmp/.git/config
      mkdir .claude/settings.json
      rm .git/hooks/pre-push
      ln -s .git g; rm -r g/hooks`,
    "Bash(git push*)": "git -C /tmp/old config alias.up push",
  },
});

cases("absent files", policy, {
  allow: `
    ls web/.env
    ls -la .env .env.local 2>/dev/null; stat keys/b; test -f web/.env`,
  deny: {
    "Read(**/.env*)": `
      cat web/.env
      tar xf a.tar; ls web/.env`,
    "Read(keys/**)": `
      ls keys
      ls "keys/$u"`,
  },
});
