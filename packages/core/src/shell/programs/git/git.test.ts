import { makeProject } from "../../../../test/project.js";
import { repositoryFiles } from "../../../../test/repository.js";
import { judgeLines } from "../../../../test/shell-lines.js";

const root = makeProject({
  files: {
    ...repositoryFiles(),
    ".git/config": "",
    ".git/refs/heads/dist": "",
    ".gitignore": "local/\n",
    ".mcp.json": "",
    "config/prod.env": "",
    "local/dev.env": "",
    "src/a.ts": "",
    "dist/a.js": "",
  },
});

judgeLines(
  "a deny on a git command",
  { root, deny: ["Bash(git push*)", "Bash(git commit --amend*)", "Bash(git branch -D*)"] },
  {
    allow: `git commit -m --amend
      git commit -am 'git push'
      git log --grep push
      git -c alias.s=status s
      git stash push -m wip
      git rebase -x 'npm test' main
      git branch -d old`,
    deny: {
      "Bash(git push*)": `
        git --git-dir .git push
        git -c alias.p=push p
        git -c alias.a=b -c alias.b=push a
        git -c 'alias.x=!git' x push
        git -c core.pager='git push' log
        /usr/lib/git-core/git-push origin
        git rebase -x 'git push' main
        git bisect run git push
        git submodule foreach 'git push'
        git subtree push -P src origin main
        git fetch --upload-pack='git push' .`,
      "unknown code": `
        git --config-env alias.p=P p
        git -c help.autocorrect=1 psuh`,
      "Bash(git commit --amend*)": `git commit -q --amen`,
      "Bash(git branch -D*)": `git branch -df old`,
    },
  },
);

judgeLines(
  "a deny on forced pushes",
  { root, deny: ["Bash(git push --force *)"] },
  {
    allow: `git push -u origin main
    git push -o -f origin`,
    deny: {
      "Bash(git push --force *)": `
        git push -uf origin main
        git push origin +main`,
    },
  },
);

judgeLines(
  "scoped git allows",
  {
    root,
    allow: ["log", "diff", "grep", "fetch", "commit", "rev-parse", "merge-base", "branch"].map(
      (name) => `Bash(git ${name} *)`,
    ),
  },
  {
    allow: `git -c color.ui=never log
      git -c core.pager=cat log
      git -c user.name=x commit -m y
      git -P --no-optional-locks diff --stat --text
      git log $(git merge-base HEAD main)..HEAD
      git diff $(git rev-parse HEAD~1)
      git log $(git branch --show-current)
      git diff $(git log -1 --format=%H)`,
    deny: {
      "no Write allow": `
        git log --stat --output=m
        git log --author --grep --output m`,
      "Bash(git diff *)": `
        git diff --ext-diff
        git -c core.fsmonitor=./x diff`,
      "Bash(git grep *)": `git grep -Otouch x`,
      "permissions.allowed_tools": `git --exec-path=. log`,
      "Bash(git fetch *)": `
        git fetch --upload-p=./x .
        git fetch 'ext::./x'`,
      "Bash(git log *)": `
        git log $(git rev-parse --output=m)
        git log $(git log -1 --format=--output=m)
        git log $(git diff --name-only --line-prefix=--output=)`,
    },
  },
);

judgeLines(
  "path denies and git",
  { root, deny: ["Read(*.env)", "Write(dist/**)"] },
  {
    allow: `git add .
    git checkout .
    git checkout dist
    git checkout -- src
    git clean -fd
    git stash
    git diff
    git log -- config/prod.env
    git show HEAD:src/a.ts
    git grep KEY src
    git grep KEY -- '*.ts'
    git grep KEY -- ':!config'
    git rm --cached dist/a.js
    git restore --staged dist/a.js
    git config user.name x
    git config --get core.pager
    git config core.hooksPath`,
    deny: {
      "Read(*.env)": `
        git show HEAD:config/prod.env
        git cat-file -p :0:config/prod.env
        git diff config/prod.env
        git diff --no-index src config
        git blame config/prod.env
        git commit -F config/prod.env
        git grep KEY
        git grep KEY -- '*.env'
        git grep --no-index KEY -- ':!config'`,
      "Write(dist/**)": `
        git rm -r dist
        git rm --cached --no-cached dist/a.js
        git mv src/a.ts dist
        git checkout HEAD -- dist/a.js
        git restore dist
        git clean -f dist
        git clone ../other dist/other
        git worktree add dist/tree
        git archive -o dist/a.tar HEAD
        git format-patch -o dist -1`,
      "protected files": `
        git config alias.p push
        git config set core.pager x
        git config core.pager x --get
        git config --global core.hooksPath x
        cd src && git config include.path x`,
    },
  },
);
