import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { makeProject, permit, policyOf } from "../../../test/project.js";
import { cases } from "../../../test/shell-cases.js";

const root = makeProject({
  files: [
    "src/a.ts",
    "src/b.ts",
    "docs/a.md",
    "dist/a.js",
    "build/x",
    "notes.txt",
    ".env",
    "config/prod.env",
    ".git/config",
  ],
  links: { out: "dist" },
});

const raw = String.raw;
const denies = [
  "git push*",
  "rm -rf /*",
  "git reset --hard*",
  "npm publish:*",
  "touch forbidden*",
  "curl * | sh",
  "docker compose down *",
];

cases(
  "denies see through disguises",
  permit(
    ["Bash"],
    denies.map((rule) => `Bash(${rule})`),
    { root },
  ),
  {
    deny: {
      "Bash(git push*)": raw`
        g\it pu''sh
        $'\x67it' $'push\0x'
        {git,push}
        git {push,origin}
        GIT push
        git --no-pager -c a=b -C src push
        (git push) &
        if true; then :; else git push; fi
        f() { git push; }
        exit; git push
        case x in $(git push)) ;; esac
        cat <<X⏎$(git push)⏎X
        echo §{x:-$(git push)}
        echo "§{x:-'$(git push)'}"
        echo ´echo \´git push\´´
        [[ -n $(git push) ]]
        a[$(git push)]=1
        command git push
        exec git push
        nohup nice -n 5 timeout -s KILL 5 sudo -u me git push
        env -i A=1 git push
        env -S 'git push'
        bash -lc 'cd src && git push'
        bash +x -eo pipefail -c 'git push'
        bash <<X⏎git push⏎X
        bash <<< 'git push'
        trap 'git push' EXIT
        alias g=git
        watch git push
        echo push | xargs git
        echo git | xargs -I{} {} push
        echo git push | xargs env
        GIT_PAGER='git push' git log
        touch push; git pus?`,
      "unknown code": `
        bash <(echo x)
        source /dev/stdin < notes.txt
        sh -c "$x"
        timeout $t git status
        /usr/bin/gi? status
        x='a[$(git push)]'; echo $((x))
        x=$(cat notes.txt); [[ $x -gt 1 ]]
        for i in 1 2; do echo $((x)); x=$(cat notes.txt); done
        test -v 'a[$(git push)]'
        printf -v 'a[$(git push)]' x
        echo §{x@P}`,
      "Bash(git reset --hard*)": `
        git reset -q --hard
        git reset HEAD~1 --har
        git reset "$mode"`,
      "Bash(rm -rf /*)": `
        rm build -R --force /etc
        rm -rf "$dir"
        rm $flags /etc`,
      "Bash(npm publish:*)": `npm --registry x publish`,
      "Bash(touch forbidden*)": `touch ./forbidden`,
      "Bash(curl * | sh)": `cd src && curl -s x|sh`,
      "Bash(docker compose down *)": `docker --context c compose down`,
      "cannot be checked": `echo $(echo 'unclosed)`,
    },
    allow: raw`
    git stash push -m wip
    git log --grep push
    git commit -m push
    git commit -m "$message"
    git reset --soft HEAD~1
    git reset -- "$f"
    npm run publish
    rm -rf build
    rm "$f"
    for d in build dist; do rm -rf "$d"; done
    find . -name __pycache__ -exec rm -rf {} +
    find . -name '*.pyc' | xargs rm -rf
    n=$(git log | wc -l); echo $((n + 1))
    for ((i = 0; i < 3; i++)); do echo "§{a[i]}"; done
    seq 3 | xargs -P $(nproc) -n1 echo
    "$HOME/bin/tool" --help
    command -v git push
    bash -c 'npm test'
    source .venv/bin/activate
    cat > x.sh <<'X'⏎git push⏎X
    docker compose up down`,
  },
);

const scoped = [
  "Read",
  "Write(docs/**)",
  "Bash(git log *)",
  "Bash(ls*)",
  "Bash(./scripts/*)",
  "Bash(rm *)",
  "Bash(xargs wc *)",
  "Bash(MODE=ci make)",
  "Bash(npm ci && npm test)",
  "Bash(npm run test:*)",
];

cases("allows see through only what is harmless", permit(scoped, [], { root }), {
  allow: raw`
    time LC_ALL=C nice git log
    env NO_COLOR=1 git log
    set -euo pipefail; git log || exit 1
    for f in src/*.ts; do echo "== $f"; git log -1 "$f"; done
    base=main; git log "$base"..HEAD; echo $?
    git log "$BRANCH"
    git log --format=%H | while IFS= read -r h; do git log -1 "$h"; done
    show() { git log -1; }; show
    if [ -d src ]; then git log; fi
    cd docs && git log > log.md
    cd docs; git log > log.md
    cd docs || exit; git log &>> log.md
    (cd src && git log); git log > docs/log.md
    git log >&2 2>/dev/stderr
    git log --output=docs/log.md
    ls | xargs wc -l
    MODE=ci make
    npm ci && npm test
    npm run test:unit
    ./scripts/build.sh
    rm notes.txt`,
  deny: {
    "permissions.allowed_tools": `
      echo hi
      # only a comment
      git log && echo $HOME
      git log && echo "$TOKEN"
      git log && echo *
      git log && cd /
      git log && env
      git log | head < notes.txt
      git log | grep -r x
      git log | sort -o m
      git log | sh
      git $x
      git -C / log
      PATH=.; git log
      export GIT_DIR=x; git log
      for PATH in .; do git log; done
      ((PATH=1)); git log
      ls=1 touch m
      ls/../x
      'git log' x
      ./scripts/../x
      false && m() { :; }; m; git log
      ls | xargs touch
      MODE=ci OTHER=1 make
      npm ci`,
    "Bash(git log *)": `
      git log $(echo --output=m)
      git log && x=--output=m; git log $x
      PATH=. git log`,
    "no Write allow": `
      git log --out=m
      cd missing; git log > ../docs/a.md
      cd docs && git log > ../m
      cd docs || git log > log.md
      cd docs & git log > log.md
      for i in 1 2; do git log > docs/a.md; cd ${root}/src; done
      git log >& m
      git log <> m
      git log 3< notes.txt > /dev/fd/3`,
    "unknown write target": `
      git log > "$f"
      git log > /dev/tcp/localhost/1
      rm "$f"`,
  },
});

cases(
  "path denies follow the line",
  permit(["Bash"], ["Read(*.env)", "Write(dist/**)"], { root }),
  {
    deny: {
      "Read(*.env)": `
        cat .e"n"v
        cat .{env,x}
        cat */prod.*
        cat "$PWD/.env"
        cat "$dir/.env"
        cat /proc/self/cwd/.env
        f=.env; cat "$f"
        for f in config/*; do cat "$f"; done
        echo $(< .env)
        echo .env | xargs cat
        source .env
        some-tool --env-file=.env
        sh -c 'cd config && cat prod.env'`,
      "Write(dist/**)": `
        d=dist; cd "$d" && touch x
        eval 'cd dist'; touch x
        f() { cd dist; }; f; touch x
        pushd dist; touch x
        cd src; cd -; touch dist/x
        env -C dist touch x
        echo x > "dist/$name"
        echo x > out/a.js
        { echo x; } > dist/a.js
        ln -s . here && touch here/dist/x`,
      "protected files": `
        echo x > .git/config
        rm -rf .git`,
    },
    allow: raw`
    cat "$f"
    cat *
    ls -a . config
    ls -l .env
    echo x > "$out"
    (cd dist && ls); touch x
    rm out
    some-tool --name=new.env
    python3 -c 'print(1)'`,
  },
);

cases(
  "the network limit binds the shell",
  policyOf({ sandbox: { allowed_domains: ["example.com"] } }, { root }),
  {
    allow: raw`
    curl -s "https://example.com/$path"
    npm test`,
    deny: {
      "sandbox.allowed_domains": `
        curl https://example.org
        curl "https://example.com$x"
        echo x > /dev/tcp/example.org/80`,
    },
  },
);

test("users can teach the table a program", () => {
  const programs = { render: { options: { "-o --out": "write" }, operands: ["read"] } };
  const policy = permit(["Bash"], ["Write(dist/**)"], { root, programs });
  expect(policy.verdict("Bash(render a --ou dist/x)")).toBe("deny");
  expect(policy.verdict("Bash(render dist/a.js -o x)")).toBe("allow");
});

test("each decision sees the files as they are then", () => {
  const root = makeProject({ files: [".env"] });
  const { verdict } = permit(["Bash"], ["Read(.env)"], { root });
  const verdicts = () => [verdict("Bash(cat later)"), verdict("Bash(cat l*)")];
  expect(verdicts()).toEqual(["allow", "allow"]);
  symlinkSync(".env", `${root}/later`);
  expect(verdicts()).toEqual(["deny", "deny"]);
});
