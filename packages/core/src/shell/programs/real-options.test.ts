import { describe } from "vitest";
import { judgeLines, judgeUnderDenies } from "../../../test/shell-lines.js";

const scoped = (starts) => ({
  allow: ["Read", ...starts.split(", ").map((start) => `Bash(${start} *)`)],
  deny: ["Read(*.env)"],
});

judgeLines("git log and its kin", scoped("git"), {
  allow: `
    git diff --stat -- config/prod.env
    git show --numstat HEAD -- config/prod.env
    git log --grep --force -S --amend
    git log --max-count 3 --since "$(git log -1 --format=%cI)"`,
  deny: {
    "Bash(git *)": `
      git log --grep -q --grep --output=x
      git shortlog --grep -q --grep "$(git log -1)"`,
    "Read(*.env)": `
      git log --grep -L1,5:config/prod.env x
      git log --cc -- config/prod.env
      git log --patch-with-stat -- config/prod.env
      git show --stat --binary -- config/prod.env
      git diff --stat -p -- config/prod.env
      git diff --stat --check -- config/prod.env
      git diff-tree -p HEAD -- config/prod.env
      git reflog show -p -- config/prod.env
      git format-patch --stdout -1 -- config/prod.env`,
  },
});

judgeLines("npm", scoped("npm test, npm pack, npm install"), {
  allow: `
    npm install --no-audit --no-cache --tag next -DE left-pad
    npm test -ws --if-present -- --shell x`,
  deny: {
    "Bash(npm test *)": `
      npm test --audit --script-shell=./x
      npm test --tag --script-shell=./x
      npm test --no-script-shell=./x
      npm test ---script-shell=./x
      npm test -scr ./x`,
    "no Write allow": `
      npm test -logs-dir=src
      npm pack --pack-destination src`,
    "Bash(npm install *)": `npm install --node-gyp ./x`,
    "Read(*.env)": `npm install --cafile config/prod.env`,
  },
});

judgeLines("go", scoped("go, git describe"), {
  allow: `
    go vet -fix -diff ./...
    go vet -c 2 ./...
    go test -c -o /dev/null ./pkg
    go test -shuffle on -ldflags "-X main.v=$(git describe)" ./...
    go mod tidy
    go tool cover -func cover.out`,
  deny: {
    "Bash(go *)": `
      go fix -fixtool ./x ./...
      go test -ldflags '-I ./x' ./...
      go test -gcflags @flags ./...`,
    "unknown write target": `
      go vet -fix -diff=false ./...
      go test -c ./pkg`,
    "no Write allow": `
      go test -args -test.testlogfile=x
      go mod vendor -o src`,
    "Read(*.env)": `go tool cover -func config/prod.env`,
  },
});

judgeLines("gh and tea", scoped("gh, tea, git log"), {
  allow: `
    gh run view "$(gh run list -L 1 --json databaseId -q '.[0].databaseId')" --log-failed
    gh release view "$(git log -1 --format=%s)"
    gh pr -R a/b view 1 --comments
    gh pr review 1 -a -b config/prod.env
    gh issue create -T prod.env -t x
    gh repo clone a/b -- --depth 1
    tea releases create v1 -d -n config/prod.env`,
  deny: {
    "Read(*.env)": `
      gh pr create -F=config/prod.env
      gh pr create -l -b -F config/prod.env
      gh pr create -d=t -F config/prod.env
      gh pr -F config/prod.env create
      gh pr -b list create -F config/prod.env
      gh pr create --template config/prod.env
      gh issue comment 1 --attach 'config/prod.env#a picture'
      gh workflow run ci -F key=@config/prod.env
      gh gist edit 1 config/prod.env
      tea releases create v1 -d -f config/prod.env
      tea releases create v1 -asset notes.txt,config/prod.env
      tea releases assets create v1 config/prod.env
      tea api x -F body=@config/prod.env`,
    "no Write allow": `
      gh pr checkout 1 --worktree src
      gh repo read-file a -o src/a.ts
      tea api -o src/a.ts x`,
    "Bash(gh *)": `
      gh repo clone a/b -- --upload-pack=./x
      gh run "$(git log -1)" -D src`,
  },
});

judgeLines("test runners", scoped("pytest, python -m pytest, cargo test"), {
  allow: `
    pytest -x -k 'a and b' --cov=src --cov-report term-missing:skip-covered src/a.ts::test_b
    python -m pytest -o addopts= -o log_cli=true -p no:cacheprovider
    cargo test -- --nocapture`,
  deny: {
    "no Write allow": `
      pytest --junitxml=src/a.ts
      pytest --basetemp src
      pytest --debug src/a.ts
      pytest --cov-report html:src
      pytest -o log_file=src/a.ts
      python -m pytest --log-file src/a.ts
      cargo test -- --logfile src/a.ts`,
    "Bash(pytest *)": `
      pytest -o addopts=--basetemp=src
      pytest @notes.txt`,
    "Read(*.env)": `pytest config/prod.env`,
  },
});

describe("jq, yq and rsync", () => {
  judgeUnderDenies({
    allow: `
      jq -n '$ARGS' --args .env
      yq --properties-separator .env -o props . notes.txt
      rsync --list-only -r src dist
      rsync -a --stop-after 5 src/ copy`,
    deny: {
      "Read(*.env)": `
        jq -R . --arg a --args .env
        yq -n 'load_str (".env")'
        yq -f extract 'load(".env")' notes.txt
        rsync -f 'merge .env' notes.txt copy
        rsync --early-input .env notes.txt copy
        rsync -rk linked/ copy`,
      "unknown code": `yq --security-enable-system-operator . notes.txt`,
      "Write(dist/**)": `
        rsync -a src/ dist --stop-after 5
        rsync -R dist/keep.txt .
        rsync --read-batch notes.txt dist/keep.txt`,
    },
  });
});
