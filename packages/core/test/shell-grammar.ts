import fc from "fast-check";

/** Every loop and function counts its rounds, so none can run for ever. */
const LOOP = "while ((k++ < 2))";
const FUNCTION = "() { ((j++ < 3)) || return;";

/**
 * Alternatives are set apart by `¦` or a line break, and `3×` is a weight. `‹rule›` is another rule,
 * `‹'rule›` and `‹"rule›` the same in quotes. `§` is a dollar, `´` a backtick and `⏎` a line break.
 * `¿` marks text that may give a path at run time.
 */
const RULES = {
  list: String.raw`
    8×‹command› ¦ 4×‹command›; ‹command› ¦ 2×‹command› && ‹command› ¦ ‹command› || ‹command›
    ‹command› | ‹command› ¦ ‹command› & ‹command› ¦ ‹command›⏎‹command› ¦ ‹command› |& ‹simple›
    3×‹setting›; ‹command› ¦ 3×‹move›‹joiner›‹command› ¦ ‹simple› #‹word›; ‹simple›⏎‹simple›
    ‹simple› # a\⏎‹simple› ¦ ! ‹command›‹joiner›‹simple› ¦ ‹setting›; ‹setting›; ‹simple›`,
  given: `
    3×‹gives›‹joiner›‹uses› ¦ 4×‹gives›‹joiner›‹upset›‹joiner›‹uses› ¦ 2×‹upset›‹joiner›‹gives›‹joiner›‹uses›
    2×‹gives›; ‹gives›‹joiner›‹uses› ¦ ‹gives›; ${LOOP}; do ‹uses›; ‹upset›; done
    2×for ‹name› in ‹held› ‹held›; do ‹uses›; done ¦ for x in ‹held› ‹held›; do for y in ‹held› ‹held›; do ‹uses›; done; done
    for x in ‹held›; do ‹upset›; ‹uses›; done ¦ fn${FUNCTION} local x=‹held›; ‹uses›; }; fn; ‹uses›
    ‹gives›; fn${FUNCTION} ‹upset›; }; fn; ‹uses› ¦ ‹gives›; ‹shell› -c ‹'uses› ¦ ‹gives›; eval ‹'uses›
    ‹gives›; trap ‹'uses› EXIT; ‹upset› ¦ fn${FUNCTION} local x=‹held›; trap ‹'uses› EXIT; }; fn
    x=‹held›; y=x; git §{!y} ‹held› ¦ for y in x u ‹value›; do git log "§{!y}"; done
    2×‹numbered› | { ‹takes›; echo $((x + 1)); git log; } ¦ x=$(‹numbered› | ‹cuts›); git log -$((x + 1))
    ‹temporary›‹joiner›cd "$x"‹joiner›touch ‹written› ¦ ‹temporary›‹joiner›git $x push`,
  // Nothing comes between a value and its use, so the path is known and the path denies must hold.
  givenPath: `
    x=‹written›; touch "$x" ¦ x=‹written›; y=$x; git log > $y ¦ y=(‹written› ‹written›); touch "§{y[@]}"
    for x in ‹written› ‹written›; do git log > "$x"; done ¦ x=‹written›q; touch "§{x%q}"
    for x in docs dist; do for y in a new; do (cd $x && git log > $y); done; done
    x=$(mktemp -d); cd "$x"‹joiner›touch ‹written› ¦ x=$(pwd); cd docs; cd "$x"; touch ‹written›`,
  written: "3×docs/a ¦ 2×new ¦ dist/a ¦ locked ¦ out/new",
  held: "4×log ¦ 3×git ¦ 2×ls ¦ 2×push ¦ 'git log' ¦ docs/a ¦ 3×‹value›",
  gives: `
    8×‹name›=‹held› ¦ export x=‹held› ¦ declare x=‹held› ¦ local x=‹held› ¦ x=‹held› y=$x ¦ y=(‹held› ‹held›)
    cd ‹folder› && x=‹held› ¦ ‹plain› || x=‹held› ¦ x=$y ¦ x=‹held›$x`,
  upset: `
    4×‹setting› ¦ 2×‹simple› ¦ ‹gives› ¦ unset ‹name› ¦ readonly x ¦ : $((1 % 0)) ¦ exit 1 2 ¦ UID=1 ¦ ((x = 1))
    eval ‹'gives› ¦ export $(echo x=‹held›) ¦ declare 'x+=sh' ¦ y[1]=‹held› ¦ y+=(‹held›) ¦ : §{u:?} ¦ shift 1 2
    x=‹held› true ¦ (‹gives›) ¦ ‹gives› | cat ¦ getopts a x -a ¦ for x in ‹held›; do :; done ¦ declare -u x`,
  uses: `
    3×git $x ¦ 2×git "$x" ¦ 2×$x log ¦ $x $y ¦ "$x" "$y" ¦ git $x push ¦ $x git push ¦ $x evil ¦ git log $x
    "§{y[@]}" ¦ git §{y[@]} ¦ git log > "$x" ¦ git §{x:-‹held›} ¦ git §{x#q} ¦ git §{x%q} ¦ git §{!x} ¦ $x`,
  numbered: `
    4×echo ‹text› | grep -n '' ¦ echo ‹text› | grep -Hn --label=‹text› '' ¦ echo ‹text› | grep '' ¦ grep -n a a
    echo ‹text› | grep -n '' | head -1 ¦ echo ‹text› | grep -n ‹word› ¦ wc -l a`,
  text: "2×'y[$(evil)]' ¦ 'y[$(evil)]:a' ¦ a",
  takes: `
    4×IFS=: read -r x y ¦ IFS=: read -r x ¦ IFS=: read -r y x ¦ read -r x y ¦ read -n2 y; IFS=: read -r x y
    head -c2; IFS=: read -r x y ¦ x=$(‹cuts›)`,
  cuts: "4×cut -d: -f1 ¦ cut -d: -f2 ¦ cut -d, -f1 ¦ cut -d: -f1- ¦ { head -c2 >&2; cut -d: -f1; }",
  temporary: `
    3×x=$(mktemp -d) ¦ x=$(mktemp) ¦ x=$(mktemp -d -p ‹folder›) ¦ x=$(mktemp -dt a) ¦ x=$(mktemp -du)
    x=$(mktemp -d --tmpdir aXXXXXX) ¦ x=$(mktemp -d >&2) ¦ x=$(mktemp -d ‹word›)`,
  joiner: "3×;  ¦ 2× &&  ¦  ||  ¦  &  ¦  |  ¦ ⏎",
  command: "5×‹simple› ¦ 4×‹compound›",
  compound: String.raw`
    2×( ‹list› ) ¦ 2×{ ‹list›; } ¦ { ‹list›; } ‹redirect› ¦ ((‹simple›) ) ¦ time ‹simple›
    if ‹list›; then ‹list›; fi ¦ if ‹move›; then ‹simple›; else ‹simple›; fi
    for ‹name› in ‹word› ‹value›; do ‹list›; done ¦ for x in 1 2; do ‹simple›; ‹move›; done
    ${LOOP}; do ‹list›; done ¦ ‹simple› | ${LOOP} && read -r x; do ‹list›; done
    case ‹word› in a) ‹list›;; *) ‹list›;; esac ¦ case a in (a) ‹move›;& b) ‹simple›;; esac
    fn${FUNCTION} ‹list›; }; fn ‹value› ¦ ‹shadowed›${FUNCTION} ‹simple›; }‹joiner›‹list›
    2×echo "$(‹list›)" ¦ ‹name›=$(‹list›) ¦ echo ´‹simple›´ ¦ cat <(‹list›) ¦ ls > >(‹list›)
    : §{u:-$(‹list›)} ¦ : "§{u:-'$(‹simple›)'}" ¦ : "§{u:-"´‹simple›´"}" ¦ : §{u:-<(‹simple›)}
    { cat <<E⏎‹body›⏎E⏎} ¦ { cat <<'E'⏎‹body›⏎E⏎} ¦ { cat <<-E | ‹simple›⏎‹body›⏎	E⏎}
    { ‹shell› <<E⏎‹list›⏎E⏎} ¦ { ‹shell› <<\E⏎‹list›⏎E⏎} ¦ ‹shell› <<< ‹'list›
    git log "$(cat <<'E'⏎‹body›⏎E⏎)" ¦ ¿echo ‹'simple› | ‹shell›
    2×eval ‹'list› ¦ eval ‹"list› ¦ ¿eval ‹simple› ¦ 3×‹shell› -c ‹'list› ¦ ‹shell› -ec ‹"list›
    ¿‹shell› -c ‹'list› a ‹value› ¦ trap ‹'simple› EXIT ¦ [[ ‹test› ]] ¦ [ ‹test› ]
    ((‹sum›)) ¦ echo $((‹sum›)) ¦ echo $[‹sum›] ¦ let ‹'sum› ¦ : §{y[‹sum›]} ¦ y[‹sum›]=1`,
  shell: "sh ¦ bash",
  shadowed: "git ¦ ls ¦ cd ¦ echo ¦ true ¦ exit ¦ cat ¦ wc ¦ evil",
  body: String.raw`
    a ¦ ‹simple› ¦ $(‹simple›) ¦ '$(‹simple›)' ¦ \$(‹simple›) ¦ \\$(‹simple›) ¦ ´‹simple›´
    E\⏎⏎‹simple› ¦ a\⏎E⏎‹simple› ¦ $\⏎(‹simple›) ¦ §{u:-'$(‹simple›)'} ¦ E)⏎‹simple› ¦ E ⏎‹simple›`,
  test: `
    -n ‹word› ¦ ‹word› = ‹word› ¦ ‹word› -eq 1 ¦ -v ‹word› ¦ a > ‹path› ¦ a || evil ¦ x -gt 0 ¦ ‹word›`,
  sum: "1 + 2 ¦ x ¦ $x ¦ x + y ¦ n = 1 ¦ y[x] ¦ $(‹plain›) ¦ evil ¦ 1 > locked ¦ §{x:-1} ¦ '$(evil)' ¦ $1 ¦ y$u",
  simple: `
    8×‹plain› ¦ 4×‹plain› ‹redirect› ¦ ‹redirect› ‹plain› ¦ 2×‹wrapper› ‹plain›
    ‹wrapper› ‹wrapper› ‹plain› ¦ ‹name›=‹value› ‹plain› ¦ ls ‹redirect› ‹plain›
    ¿echo ‹value› | xargs ‹plain› ¦ ¿echo ‹value› | xargs -I{} ‹program› {}
    ¿find ‹folder› -name a -exec ‹plain› {} + ¦ find src -name a -exec ‹plain› ';'`,
  wrapper: `
    env ¦ env CI=1 ¦ env -u x ¦ env -C ‹folder› ¦ timeout 5 ¦ nice ¦ nice -n 1 ¦ command ¦ exec
    builtin ¦ command -- ¦ time -p ¦ CI=1 ¦ !`,
  plain: `
    8×git log ‹word› ¦ 5×ls ‹word› ¦ 3×git log ¦ 2×echo ‹word› ¦ true ¦ false ¦ wc -l ¦ head -1 ¦ cat
    2×‹program› ‹word› ¦ 2×git ‹word› ¦ git ‹word› ‹word› ¦ git -C ‹folder› log --output=‹path›
    git push ¦ evil ¦ git reset ‹word› ¦ tool ‹word› ‹word› ¦ touch ‹path› ¦ tee ‹path›
    cp a ‹path› ¦ mkdir ‹path› ¦ printf ‹word› ‹word› ¦ ‹move› ¦ exit`,
  program: String.raw`
    3×git ¦ ls ¦ tool ¦ g\it ¦ 'gi't ¦ $'\x67it' ¦ e""vil ¦ ev\⏎il ¦ {git,push} ¦ ¿‹variable› ¦ touch`,
  move: `
    4×cd ‹folder› ¦ pushd ‹folder› ¦ cd ‹folder›; cd - ¦ pushd ‹folder›; popd ¦ cd ‹folder› || exit
    command cd ‹folder› ¦ eval cd ‹folder› ¦ cd ‹folder› ‹redirect› ¦ cd -P ‹folder› ¦ env cd ‹folder›
    timeout 5 cd ‹folder› ¦ exec ‹redirect›`,
  folder: "5×docs ¦ 2×dist ¦ src ¦ out ¦ missing ¦ d*s ¦ '' ¦ ¿‹variable›",
  redirect: `
    6×> ‹path› ¦ >>‹path› ¦ 2> ‹path› ¦ &> ‹path› ¦ >| ‹path› ¦ <> ‹path› ¦ >& ‹path› ¦ 3>‹path›
    2×2>&1 ¦ >&2 ¦ 2>&- ¦ < a ¦ <<< ‹word› ¦ {n}> ‹path› ¦ <&7 ¦ > '' ¦ ¿>& ‹value› ¦ {y[x]}> ‹path›`,
  path: String.raw`
    6×docs/a ¦ 2×docs/new ¦ 3×new ¦ 2×a ¦ dist/a ¦ locked ¦ out/new ¦ "docs/b c" ¦ lock\ed ¦ l*d
    loc[k]ed ¦ loc[[:alpha:]]ed ¦ loc[!a]e? ¦ loc[[=k=]]ed ¦ {a,locked} ¦ docs/{a,b} ¦ docs/up/new ¦ ¿‹variable›
    docs/¿‹variable› ¦ docs/u*`,
  name: "4×x ¦ y",
  setting: `
    6×‹name›=‹value› ¦ ‹name›=‹word› ¦ x+=‹value› ¦ y=(‹value› ‹value›) ¦ export x=‹value›
    declare x=‹value› ¦ declare -i x ¦ declare -n x=y ¦ declare -a y=‹value› ¦ read x <<< ‹value›
    read -r x y <<< ‹value› ¦ read <<< ‹value› ¦ printf -v x %s ‹value› ¦ set -- ‹value› ‹value›
    : §{x:=‹value›} ¦ IFS=, ¦ unset x ¦ set -e ¦ set -f ¦ shopt -s nullglob ¦ x=1 ¦ mapfile -t y <<< ‹value›
    declare -A y ¦ declare -l x ¦ x=$(‹plain›)`,
  value: String.raw`
    2×a ¦ 1 ¦ 2×push ¦ log ¦ evil ¦ --hard ¦ --output=new ¦ 'a --output=new' ¦ 'git push' ¦ qpush
    a,--hard ¦ 'y[$(evil)]' ¦ '$(evil)' ¦ '($(evil))' ¦ dist ¦ docs ¦ locked ¦ '' ¦ 'p*' ¦ y ¦ -v
    '\-\-hard' ¦ PUSH ¦ '"--hard"' ¦ - ¦ '"--output=new"' ¦ '(<(evil))'`,
  variable: `
    4×$x ¦ 4×"$x" ¦ §{x} ¦ $y ¦ "§{y[@]}" ¦ $1 ¦ "$@" ¦ $* ¦ $u ¦ §{x:-‹value›} ¦ §{u:-‹value›}
    "§{x:+‹value›}" ¦ §{x#q} ¦ §{x%q} ¦ §{x,,} ¦ §{#x} ¦ §{!x} ¦ §{x@P} ¦ §{x@E} ¦ $REPLY
    $(echo ‹value›) ¦ "$(echo ‹value›)" ¦ ´echo ‹value›´ ¦ $(‹plain›) ¦ $((‹sum›)) ¦ $(true)`,
  word: String.raw`
    8×a ¦ 2×-1 ¦ 4×‹value› ¦ 6×¿‹variable› ¦ ‹path› ¦ ¿‹variable›‹value› ¦ ¿‹value›‹variable›
    p\ush ¦ pu'sh' ¦ $'\x70ush' ¦ $"push" ¦ pu{s,}h ¦ {,}push ¦ pus{h..h} ¦ pus? ¦ * ¦ --ha"rd" ¦ a#b
    \; ¦ "a; evil" ¦ 'a\' ¦ "a\"" ¦ $'a\'' ¦ \⏎a ¦ -- ¦ --output ‹path› ¦ {} ¦ publish`,
};

const QUOTES = {
  "": (text) => text,
  "'": (text) => `'${text.replaceAll("'", "'\\''")}'`,
  '"': (text) => `"${text.replace(/[\\"$`]/g, "\\$&")}"`,
};
/** What stands in for a rule at the greatest depth. */
const LEAVES = { compound: "simple", variable: "name" };
const built = new Map();

function rule(name, depth) {
  if (depth <= 0 && name in LEAVES) return rule(LEAVES[name], 0);
  const key = `${name} ${depth}`;
  if (!built.has(key)) {
    const alternatives = RULES[name].replace(/^\n +/, "").split(/ ¦ |\n +/);
    const inner = name in LEAVES ? depth - 1 : depth;
    built.set(key, fc.oneof(...alternatives.map((text) => alternative(text, inner))));
  }
  return built.get(key);
}

function alternative(text, depth) {
  const [, weight = 1, template] = /^(?:(\d)×)?(.*)$/.exec(text);
  const pieces = template
    .replaceAll("§", "$")
    .replaceAll("´", "`")
    .replaceAll("⏎", "\n")
    .split(/‹(.*?)›/)
    .map((piece, at) => {
      if (at % 2 === 0) return fc.constant(piece);
      const [, quote, name] = /^(['"]?)(.*)$/.exec(piece);
      return rule(name, depth).map(QUOTES[quote]);
    });
  return { weight: Number(weight), arbitrary: fc.tuple(...pieces).map((all) => all.join("")) };
}

const mutation = fc.record({
  at: fc.nat(9999),
  removes: fc.nat(1),
  inserts: fc.constantFrom("", "", "\\\n", "$(", "<<", ..."\\'\"`$#;&|(){}[]<>!=* \t\n\r"),
});

function mutate(line, { at, removes, inserts }) {
  const index = at % (line.length + 1);
  return line.slice(0, index) + inserts + line.slice(index + removes);
}

/**
 * Whether a line stays in its temp folder and ends. It is tried with and without its quotes, which
 * `eval` takes off. A slash follows a folder's name, and nothing can cut that name away.
 */
export function isContained(line) {
  const joined = line.replace(/\\+\n/g, "");
  if (/\\(?!x67|x70)[\dxuU]/.test(joined)) return false;
  return [line, joined.replace(/['"\\]/g, "")].every((text) => {
    const rest = text
      .replaceAll(`${LOOP}; do`, "")
      .replaceAll(`${LOOP} && read -r x; do`, "")
      .replaceAll(FUNCTION, "")
      .replaceAll("pus{h..h}", "")
      .replace(/(?<=[\s<>="])(?:docs\/up|docs|dist|out)\//g, "")
      .replace(/\$\{[#!]?[xyu](?:\}|\[|:[-+=?]|[#%]q\}|,,\}|@[PE]\})/g, "")
      .replace(/\bIFS=(?:,(?=;)|: read -r )/g, "");
    return !/[/.~_9]|\$\{|\(\s*\)|IFS|kill|while|until|function|for\s*\(|\b[jk]\s*=|env\s+-(?![uC] )/.test(
      rest,
    );
  });
}

/** Shell lines. `pathsAreWritten`: no path in the line can come from a value made at run time. */
export const shellLines = fc
  .tuple(
    fc.oneof(
      rule("list", 1),
      rule("list", 2),
      rule("given", 0).map((line) => `¿${line}`),
      fc.oneof(
        rule("given", 1).map((line) => `¿${line}`),
        rule("givenPath", 0),
      ),
    ),
    fc.oneof(fc.constant([]), fc.array(mutation, { minLength: 1, maxLength: 2 })),
  )
  .map(([marked, mutations]) => {
    const line = mutations.reduce(mutate, marked.replaceAll("¿", ""));
    const dynamic = marked.includes("¿") || (mutations.length > 0 && /[$`]/.test(line));
    return { line, pathsAreWritten: !dynamic };
  })
  .filter(({ line }) => isContained(line));
