import {
  type ImportedRule,
  leftOut,
  type Origin,
  type Translation,
  textOf,
  wildcardCondition,
} from "./translation.js";

const oneOf = (programs: string): RegExp =>
  new RegExp(`^Bash\\((?:${programs.trim().split(/,\s+/).join("|")})[ *)]`);

/** Claude Code holds the operands of these to its working directories, whatever is allowed. */
const READERS = oneOf(`ls, find, cat, head, tail, sort, uniq, wc, cut, paste, column, file, stat,
  diff, awk, strings, hexdump, od, base64, nl, grep, rg, jq, du, tree, md5sum, sha1sum, sha256sum,
  git diff`);
const WRITERS = oneOf("mkdir, touch, rm, rmdir, mv, cp, sed, tee");

/** The commonest of the commands that Claude Code runs without a rule. */
export const READ_ONLY_COMMANDS: readonly string[] = [
  ...["ls", "cat", "head", "tail", "wc", "grep", "rg", "find", "diff", "sed -n", "echo", "which"],
  ...["status", "diff", "log", "show", "blame", "ls-files", "rev-parse"].map((sub) => `git ${sub}`),
]
  .map((command) => `Bash(${command} *)`)
  .concat("Bash(pwd)", "Bash(git branch --list)");

const hasOperator = (command: string): boolean =>
  /[|&;<>\n]/.test(command.replace(/"[^"]*"|'[^']*'|\\./g, ""));

/** Holds an allow for a file command to the globs where it may read, or write. */
export function confine(rule: ImportedRule, reads: string[], writes: string[]): ImportedRule {
  const text = textOf(rule);
  const globs = (READERS.test(text) && reads) || (WRITERS.test(text) && writes);
  if (!globs || hasOperator(text)) return rule;
  return {
    ...(typeof rule === "string" ? { rule } : rule),
    except: globs.map((glob) => `!${glob}`),
  };
}

function allowCommand(tool: string, written: string): Translation {
  const prefix = /^(.*):\*$/s.exec(written)?.[1];
  if (prefix !== undefined && /\*|\s$|^$/.test(prefix))
    return leftOut("Claude Code takes all that stands before :* letter for letter.");
  const command = prefix === undefined ? written : `${prefix} *`;
  if (/^[*\s]*$/.test(command)) return { rules: [tool] };
  if (command.includes("\\*")) return leftOut("a star is always a wildcard here.");
  if (/^(?:for|while|until|if|then|else|elif|fi|do|done)(?:\s|$)/.test(command))
    return leftOut("it is a piece of a loop or a condition. Allow the commands in it.");
  if (hasOperator(command) && command.includes("*"))
    return leftOut("Claude Code matches wildcards against one command at a time.");
  // Within the project, `cd` needs no rule, and Claude Code lets it go nowhere else.
  if (/^cd(?:[ *]|$)/.test(command) && !hasOperator(command)) return { rules: [] };
  // There, the last wildcard may stand for no argument only if it is the only one.
  const rule = `${tool}(${command.replace(/(?<=\*.*) \*$/s, " **")})`;
  if (!/["'\\]/.test(command) || hasOperator(command)) return { rules: [rule] };
  // There, quotes are part of the pattern.
  return { rules: [{ rule, when: { command: wildcardCondition(command.replace(/ \*$/, "*")) } }] };
}

/** Translates a rule on a shell that has a command pattern. */
export function translateCommand(tool: string, pattern: string, { list }: Origin): Translation {
  if (list === "allow") return allowCommand(tool, pattern);
  const command = pattern
    .replace(/^command:\s*(?!\*$)/, "")
    .replace(/^([^*]+) :\*$/, "$1 *")
    .replaceAll("\\*", "*");
  return { rules: [`${tool}(${command})`] };
}
