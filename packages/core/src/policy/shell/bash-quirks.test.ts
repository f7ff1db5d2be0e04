import { makeProject, permit } from "../../../test/project.js";
import { cases } from "../../../test/shell-cases.js";

const root = makeProject({ files: ["docs/a", "dist/a", "locked"] });
const raw = String.raw;
const denies = permit(["Bash"], ["Bash(git push*)", "Bash(git reset --hard*)", "Bash(evil *)"], {
  root,
});

cases("sh may be dash, which reads bash's syntax another way", denies, {
  deny: {
    "Bash(evil *)": raw`
      sh -c 'ls &> a evil'
      sh -c '((evil))'
      sh -c 'y[1; evil ]=1'
      sh -c '[[ a || evil ]]'
      sh -c 'ls $[ 1; evil ]'
      sh -c "ls \$'a\\'; evil; ls '\\'"
      sh -c "eval '(''(evil))'"`,
  },
  allow: `
    bash -c '((evil))'
    sh -c '[[ -f a ]] && echo $((1 + 2)) &> log'
    sh -c "grep 'a$' a"`,
});

cases("text that bash expands a second time", denies, {
  deny: {
    "unknown code": `
      y=(a); x='($(evil))'; declare y="$x"
      declare -a y='(<(evil))'
      export -a y='($(evil))'
      x='z[$(evil)]'; declare -a y='([x]=1)'
      (declare -A y); x='z[$(evil)]'; : §{y[x]}
      false && declare -A y; x='z[$(evil)]'; y[x]=1
      y=(a); declare -A y; x='z[$(evil)]'; y[x]=1
      ls {y['$(evil)']}> a
      x='z[$(evil)]'; ls {y[x]}> a
      y1='z[$(evil)]'; n=1; echo $((y$n))
      f() { echo $((CI)); }; CI='z[$(evil)]' f`,
    "cannot be checked": `
      ls >& '$(evil)'
      echo "$(: §{u:-<(git {,}push)})"
      x='$(evil)'; ls >& "$x"`,
  },
  allow: `
    declare -A seen; while read -r key; do seen[$key]=1; done < a
    f() { local -A seen; local all=("$@") first=$1; seen[$first]=1; }; f a
    n=08; echo $((10#$n + 0x$n))
    ls >& log`,
});

cases("words that change on their way to a program", denies, {
  deny: {
    "Bash(git push*)": `
      git pu$(true)sh
      git $(true) push
      git -C $(true) docs push`,
    "Bash(git reset --hard*)": `echo "'--hard'" | xargs git reset`,
    "unknown code": raw`
      x=push; git $\⏎x
      { read -n2 x; bash; } <<< '# evil'
      bash <<< 'read -n2 x⏎# evil'`,
  },
  allow: `
    git log -n $(ls | wc -l)
    bash <<'X'⏎ls | head -1⏎X`,
});

cases(
  "options and folders under a scoped allow",
  permit(["Write(docs/**)", "Bash(git log*)", "Bash(xargs *)", "Bash(sh *)"], [], { root }),
  {
    deny: {
      "Bash(git log*)": raw`
        git log || x=; git log "$x"--output=m
        read x <<< '\--output=m'; git log "$x"
        echo '"--output=m"' | xargs git log
        CI=--output=m sh -c 'git log $CI'`,
      "permissions.allowed_tools": `git -]C docs log`,
      "no Write allow": `
        cd docs <&7; git log > a
        cd docs > ''; git log > a
        sh -c 'cd {docs,}; git log > a'`,
    },
    allow: `
    cd docs > /dev/null 2>&1; git log > a
    cd docs || { echo missing >&2; exit 1; }; git log > a`,
  },
);

cases(
  "writes that are easy to miss",
  permit(["Bash"], ["Write(dist/**)", "Write(locked)"], { root }),
  {
    deny: {
      "Write(dist/**)": `
        trap 'ls > a' EXIT; cd dist
        command_not_found_handle() { ls > a; }; cd dist; missing
        cd dist; exit <&7; ls > a`,
      "cannot be checked": `ls >& 'l*d'`,
      "Write(locked)": `
        ls > loc[[=k=]]ed
        ls > loc[[:al\\pha:]]ed
        ls > loc[[:\\⏎alpha:]]ed
        : "§{u:-'$(ls > locked)'}"
        sh -c '[[ a > locked ]]'`,
    },
    allow: "trap 'rm -f a' EXIT; cd docs",
  },
);

cases("backslashes that bash drops", permit(["Bash"], ["Write(locked)"], { root }), {
  deny: {
    "cannot be checked": raw`: "§{u:-"´ls 3\>lock\ed´"}"`,
    "Write(locked)": raw`ls > {\⏎,locked}`,
  },
});
