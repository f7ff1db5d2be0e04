import type { Word } from "../words.js";

/** A program's name without its folder. Some systems find `GIT` and `git.exe` too. */
export function programName(word: Word): string {
  if (/^[a-z]*$/.test(word)) return word;
  const name = (word.includes("/") ? word.slice(word.lastIndexOf("/") + 1) : word).toLowerCase();
  return name.endsWith(".exe") ? name.slice(0, -4) : name;
}

/** The names under which systems install one program. */
const SAME_PROGRAM = `python python3, pip pip3, node nodejs, pytest py.test, bundle bundler, apt apt-get,
  dnf yum, make gmake, sed gsed, awk gawk mawk nawk, grep ggrep, find gfind, tar gtar bsdtar,
  timeout gtimeout, fd fdfind, nc netcat ncat, yarn yarnpkg`;

const OTHER_NAMES = new Map<string, readonly string[]>([
  ...SAME_PROGRAM.split(/,\s+/).flatMap((group) => {
    const names = group.split(" ");
    return names.map((name) => [name, names.filter((other) => other !== name)] as const);
  }),
  // A rule about `egrep` is about only that use of grep.
  ...["egrep", "fgrep", "rgrep"].map((name) => [name, ["grep"]] as const),
  // These hand git's own commands on to it.
  ...["hub", "lab", "yadm"].map((name) => [name, ["git"]] as const),
  ...["sudoedit", "sudo-rs"].map((name) => [name, ["sudo"]] as const),
]);

const WITH_VERSION = /^(?:(python|pip)3\.\d+t?|(ruby|perl|php)\d[\d.]*)$/;

/** The other names of a program. A rule about one of them holds for it too. */
export function otherNames(name: string): readonly string[] | undefined {
  const listed = OTHER_NAMES.get(name);
  if (listed || !name.includes(".")) return listed;
  const [, third, other] = WITH_VERSION.exec(name) ?? [];
  return third ? [third, `${third}3`] : other ? [other] : undefined;
}

/** A program's name, and the listed names under which a rule about it holds too. */
export function namesFor(name: string): string[] {
  const others = [...OTHER_NAMES].filter(([, names]) => names.includes(name));
  return [name, ...others.map(([other]) => other)];
}
