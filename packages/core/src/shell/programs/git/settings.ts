import { quoteWord } from "../../../quote-word.js";
import { isKnown, Trust, unknown, type Word } from "../../words.js";
import { ParsedCall } from "../parse-arguments.js";
import type { Does, Program, ProgramCall } from "../program.js";
import { isOn, repositoryRoot } from "./pathspecs.js";

const anyOf = (list: string) => new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`, "is");

/** Settings that run nothing. Any other may run code, since each git version adds settings. */
const HARMLESS = anyOf(String.raw`
  (?:advice|author|color|column|committer|feature|gc|grep|i18n|index|log|pack|pretty|rerere|status|user)\..+
  core\.(?:abbrev|autocrlf|commentchar|compression|eol|filemode|ignorecase|longpaths|precomposeunicode)
  core\.(?:preloadindex|quotepath|safecrlf|sparsecheckout|symlinks|untrackedcache|whitespace)
  diff\.(?:algorithm|colormoved|context|ignoresubmodules|mnemonicprefix|noprefix|relative|renamelimit|renames|submodule)
  (?:commit|tag)\.(?:cleanup|gpgsign|sort|verbose) format\.pretty init\.defaultbranch safe\.directory
  branch\.(?:autosetup\w+|sort|.+\.(?:description|merge|rebase|remote)) remote\.(?:pushdefault|.+\.(?:fetch|prune))
  fetch\.(?:parallel|prune|prunetags) pull\.(?:ff|rebase) push\.(?:autosetupremote|default|followtags)
  merge\.(?:autostash|conflictstyle|ff|log|renamelimit) rebase\.(?:autosquash|autostash|updaterefs)
  http\.(?:lowspeed\w+|postbuffer|version) protocol\.version submodule\.recurse`);

const SCRIPTS = anyOf(String.raw`
  core\.(?:alternaterefscommand|askpass|editor|fsmonitor|gitproxy|pager|sshcommand) pager\..+
  sequence\.editor diff\.external interactive\.difffilter uploadpack\.packobjectshook imap\.tunnel
  .+\.(?:clean|cmd|command|defaultkeycommand|driver|helper|process|program|receivepack|smudge|textconv|uploadpack)
  submodule\..+\.update sendemail\..*cmd`);

const PAGER_OR_EDITOR = /^(?:core\.(?:pager|editor)|sequence\.editor|pager\..+)$/i;
const DOES_NOTHING = /^(?:cat|true|false|:|)$/;
const REMOTE_URL = /^remote\..+\.(?:push)?url$/is;
const NAMES_REMOTE = /^(?:branch\..+\.remote|remote\.pushdefault)$/is;

/** Whether a git setting runs nothing, whatever its value. */
export function isHarmlessSetting(key: Word): boolean {
  return isKnown(key) && HARMLESS.test(key) && !/^gc\.recentobjectshook$/i.test(key);
}

/** Words as shell text that gives the same words. */
export function quoteWords(words: readonly Word[]): Word {
  return words.map(quoteWord).join(" ");
}

/** Reports what using a repository's address does. The name of a remote, or a path, does nothing. */
export function reachRepository(address: Word | undefined, does: Does): void {
  if (address === undefined || address.startsWith("file://")) return;
  if (address.startsWith("ext::")) {
    does.runsScript(address.slice(5), { via: "ext::" });
    // Its own escapes can hide a script inside one word.
    if (address.includes("%")) does.runsUnknown("an ext:: address");
  } else if (/^[^/:]+:/.test(address)) does.reaches(address.replace(/^\w+::/, ""));
}

function runAlias(text: Word, args: readonly Word[] | undefined, via: string, does: Does): void {
  // Even an alias that is not called here may be called by a command that git starts.
  const rest = args ?? [unknown(Trust.wild, true)];
  if (text.startsWith("!")) does.runsScript(`${text.slice(1)} ${quoteWords(rest)}`, { via });
  else if (!isKnown(text) || /["'\\]/.test(text)) does.runsUnknown("a git alias");
  else does.runs(["git", ...text.trim().split(/\s+/), ...rest], { via });
}

/** Holds a saved alias to the denies. Whoever may run git may run its aliases. */
export function guessAlias(text: Word, args: readonly Word[], does: Does): void {
  const start = text.startsWith("!") ? text.slice(1) : `git ${text}`;
  does.runsScript(`${start} ${quoteWords(args.filter(isKnown))}`, { guess: true });
}

/** Reports what one `key=value` does, when it is set for the git command in `command`. */
export function applySetting(
  setting: Word,
  via: string,
  command: readonly Word[],
  does: Does,
): void {
  const key = setting.split("=", 1)[0] as Word;
  const value = setting.slice(key.length + 1);
  if (isHarmlessSetting(key)) return;
  if (PAGER_OR_EDITOR.test(key) && DOES_NOTHING.test(value)) return;
  does.executes(via);
  if (!isKnown(key) || /^help\.autocorrect$/i.test(key)) does.runsUnknown(`git ${via}`);
  else if (/^alias\./i.test(key)) {
    const isCalled = key.slice(6).toLowerCase() === command[0]?.toLowerCase();
    runAlias(value, isCalled ? command.slice(1) : undefined, via, does);
  } else if (SCRIPTS.test(key)) does.runsScript(value.replace(/^!/, ""), { via });
  else if (REMOTE_URL.test(key)) reachRepository(value, does);
  else if (/^url\..+insteadof$/is.test(key))
    reachRepository(key.slice(4, key.lastIndexOf(".")), does);
  else if (/^https?\.(?:.+\.)?proxy$/is.test(key) && value) does.reaches(value);
  else if (/^include|file$|^commit\.template$/i.test(key) && value) does.reads(value);
}

/** The file in which a call saves its settings. */
export function settingsFile(call: ProgramCall, git: ProgramCall | undefined, does: Does): Word {
  if (isOn(call, "--global")) return `${does.fs.home()}/.gitconfig`;
  if (isOn(call, "--system")) return "/etc/gitconfig";
  return `${git?.values("--git-dir").at(-1) ?? `${repositoryRoot(does)}/.git`}/config`;
}

const VERB = /^(?:get|list|set|unset|edit|rename-section|remove-section)$/;
const GETTERS = [
  "--get",
  "--get-all",
  "--get-regexp",
  "--get-urlmatch",
  "--get-color",
  "--get-colorbool",
];

/** `git config`. Only a setting that can run code or redirect counts as a write of git's own files. */
export const CONFIG: Program = {
  optionsFirst: true,
  risky: true,
  options: {
    text: "-f --file, --blob, -t --type, --default, --comment, --value, --url",
    flag: `--global, --system, --local, ${GETTERS}, -l --list, -e --edit, -z --null, --unset,
      --unset-all, --rename-section, --remove-section`,
  },
  describe(outer, does) {
    const [first = "", ...rest] = outer.operands;
    const verb = VERB.test(first) ? first : "";
    const options = outer.args.slice(0, outer.args.length - outer.operands.length);
    const call = verb ? new ParsedCall(CONFIG, verb, [...options, ...rest]) : outer;
    const [key = "", value] = call.operands;
    const reshapes =
      /edit|section/.test(verb) || call.has("-e", "--rename-section", "--remove-section");
    const gets = verb === "get" || GETTERS.some((flag) => isOn(call, flag));
    const sets =
      verb === "unset" || call.has("--unset", "--unset-all") || (value !== undefined && !gets);
    const file = isOn(call, "--file") ? call.values("--file").at(-1) : undefined;
    if (file !== undefined) {
      if (reshapes || sets) does.writes(file, { via: "--file" });
      else does.reads(file);
      return;
    }
    // An address in place of a remote's name would send the next push there.
    const redirects = NAMES_REMOTE.test(key) && !/^[\w.-]*$/.test(value ?? "");
    const isHarmless = isHarmlessSetting(key) && !redirects;
    if (sets && value && /^alias\./i.test(key)) guessAlias(value, [], does);
    if (reshapes || (sets && !isHarmless)) does.writes(settingsFile(call, outer.parent, does));
    // Where the write is allowed, the denies still apply to what the setting would run.
    if (sets && !isHarmless && value) applySetting(`${key}=${value}`, "config", [], does);
  },
};
