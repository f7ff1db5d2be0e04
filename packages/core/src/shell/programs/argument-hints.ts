import type { Word } from "../words.js";

const anyOf = (list: string) => new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`);

/** They look programs up, manage or check them, or take free text. None runs its arguments. */
const NAMING_PROGRAMS = anyOf(String.raw`
  man info tldr help apropos whatis whereis where type cheat complete unalias
  apk aptitude apt-cache apt-mark dpkg(?:-\w+)? pacman port rpm snap winget choco scoop
  pgrep pkill pidof killall lsof journalctl getent groups usermod useradd adduser deluser gpasswd
  ag ack ugrep locate mdfind say espeak notify-send logger figlet cowsay yes expr
  vi vim nvim nano emacs code bat shellcheck shfmt prettier eslint biome ruff
  jest vitest mocha ava rspec phpunit ctest bats playwright unittest (?:test|lint):.+
  ninja ldd otool readelf objdump nm ast-grep semgrep sd`);

const RUN_VERB = anyOf("exec execute run x shell ssh spawn watch foreach each develop wrap");
const NAMING_VERB = anyOf(`
  add install reinstall uninstall remove purge upgrade update use pin info show list get search which
  where status enable disable create comment note close commit describe test build confirm`);
const DESCRIBING_VERB = anyOf("help man doc docs explain why completion completions");

const RUN_OPTION = /^-[cex]$|^--?(?:[\w-]+-)?(?:run|exec|execute|command|cmd|script)$/;
const TEXT_OPTION = anyOf(
  `-[gkmt] --?(?:[a-z-]+-)?(?:${[
    "body|comment|description|desc|filter|grep|label|message|msg|name|notes?|pattern|prompt|query",
    "question|reason|search|subject|summary|target|text|title|testNamePattern",
  ].join("|")})`,
);

/** Whether a program that is not in the table is known to run none of its arguments. */
export function isNamingProgram(name: string): boolean {
  return NAMING_PROGRAMS.test(name);
}

/**
 * What an unknown program's subcommand says about the words after it: they are a command, they are
 * most likely names (`install sudo`), or they are only spoken of (`help git push`).
 */
export function roleOfVerb(word: Word): "runs" | "names" | "describes" | undefined {
  if (RUN_VERB.test(word)) return "runs";
  if (NAMING_VERB.test(word)) return "names";
  return DESCRIBING_VERB.test(word) ? "describes" : undefined;
}

/** What an unknown option's name says about its value. */
export function roleOfOption(name: Word): "runs" | "text" | undefined {
  if (RUN_OPTION.test(name)) return "runs";
  return TEXT_OPTION.test(name) ? "text" : undefined;
}

/** Of a known program's unlisted subcommand and its arguments, those that follow a verb such as `exec`. */
export function afterRunVerb(name: Word, args: readonly Word[]): readonly Word[] {
  if (RUN_VERB.test(name)) return args;
  return RUN_VERB.test(args[0] ?? "") ? args.slice(1) : [];
}
