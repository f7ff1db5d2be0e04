import type { Rule } from "./rule.js";

// Wildcards of other tools, which our patterns would take literally and so match nothing.

type Spellings = readonly (readonly [spelling: RegExp, cure: string])[];

const NO_REGEX = "A path pattern is a glob, not a regular expression: use *, ** and {a,b}.";
const inName = (escaped: string): string => `If it is part of a name, write ${escaped}.`;

const IN_PATHS: Spellings = [
  [/!\(/, `Negation is not supported. List what to leave out under "except". ${inName("\\(…\\)")}`],
  [/\(\?/, NO_REGEX],
  [/[?*+@]\(/, `Extended globs are not supported. Write {a,b} or *. ${inName("\\(…\\)")}`],
  [/[/{,]!/, `Negation is not supported. List what to leave out under "except". ${inName("\\!")}`],
  [/\[:[a-z]+:\]|\[\[([=.]).\1\]/, "Named classes are not supported. Write a range, as in [0-9]."],
  [/\[[!^][a-z.]{4,}\]/i, 'Brackets stand for one character. Leave a name out under "except".'],
  [/\|/, `Write alternatives as {a,b}. ${inName("\\|")}`],
  [/(?:^|[/{,])\^/, `${NO_REGEX} ${inName("\\^")}`],
  [/[^/]\$(?:$|[,}])/, `${NO_REGEX} ${inName("\\$")}`],
  [/\.\+|[\])]\+|\)\?|\]\{\d+,?\d*\}|\[[^\]/]*\/[^[]*\]|^\.\*[\w/].*\.\*$/, NO_REGEX],
  [
    /\$[{(]|\$[A-Z_][A-Z\d_]+\b|\$env:|%[A-Za-z_]\w{2,}%|\{\{[^{},]*\}\}|<[\w -]+>/,
    `Variables are not expanded. Use ~/, * or a path from the project root. ${inName("\\$ or \\{")}`,
  ],
  [/\{(?:[^{}]*,)?\s|\s,|\s\}/, "Remove the spaces between the braces, as in {a,b}."],
  [
    /\{(?!(?:-?\d+\.\.-?\d+|[a-z]\.\.[a-z])(?:\.\.-?\d+)?\})[^{},]*\}/i,
    `Braces need a list or a range, as in {a,b} or {1..9}. ${inName("\\{…\\}")}`,
  ],
  [/^[a-z]:(?:\/|$)/i, "Paths are POSIX. Under WSL, drive C: is /mnt/c."],
  [/^:|^(?:file|file_path|path|glob|regex):|^`.*`$/, "Write the path alone, such as docs/**."],
  [/:\*$|(?:^|\/)\.\.\.(?:\/|$)/, "For all that a folder holds, write FOLDER/**."],
  [/\s#\s/, "Move the comment out of the rule."],
  [/\s(?:\*\.|\*\*\/|[.~]\/)/, "Give each pattern its own entry."],
];

const ONLY_STAR = "Only * is a wildcard here. Put * in its place, or write one rule for each case.";

const IN_COMMANDS = [
  /(?<![$<>])\([^()]*\|[^()]*\)|(?:^|\s)[?*+@!]\(|\(\?|\)\?/,
  /(?<!\$)\{[^{}\s]*(?:,|\.\.|\w\|)[^{};]*\}/,
  /^\^|^\.\*|[\w*]\$$|\.\+|\\[sSwdb](?![a-z])|\\b\w+\\b/,
  /\s--?[a-z][\w-]*\.\*|^(?:git|gh|npm|pnpm|yarn|docker|kubectl|terraform) [a-z-]+ ?\.\*/,
  /(?:^|\s)[\w-]+\?+(?![\w*]*=)|\s\?(?:\s|$)/,
  /\s--?\w*\[\w+\]|^[\w-]+\[|\[[!^]?(?:\w-\w)+\]|\[\[:/,
];

/** A tool whose name has dots is also matched by the pattern that this offers. */
function inToolName(tool: string): string | undefined {
  return tool.includes(".*") ? `Write "${tool.replaceAll(".*", "*")}": * is anything.` : undefined;
}

/** The cure for a path pattern that parses, but in syntax that we do not honour. */
export function foreignPathSyntax(pattern: string): string | undefined {
  // `app\[id]` is a Windows path, and not a name with half of its brackets escaped.
  if (/\\\[[^\\]*\]|\\\([^\\]*\)|\\\{[^\\]*\}/.test(pattern))
    return "Separate folders with /, not \\. In a name, escape both brackets.";
  const unescaped = pattern.replace(/\\.|\[[^\w\s]\]/g, "-");
  return IN_PATHS.find(([spelling]) => spelling.test(unescaped))?.[1];
}

/** The same for a host, in the form that `normalizeDomain` gives. */
export function foreignHostSyntax(host: string): string | undefined {
  return /[^\w.*:[\]-]|^\.|\.\./.test(host)
    ? "Name one host, such as example.com, or its subdomains: *.example.com."
    : undefined;
}

/** The same for any part of a rule. */
export function foreignSyntax({ tool, scope }: Rule): string | undefined {
  const cure = inToolName(tool);
  if (cure || !scope) return cure;
  const { kind, pattern } = scope;
  if (kind === "path") return foreignPathSyntax(pattern);
  if (kind === "domain") return foreignHostSyntax(pattern);
  if (kind === "name") return /[|{}()?^$[\]\\]|\.[*+]|^!/.test(pattern) ? ONLY_STAR : undefined;
  const unquoted = pattern.replace(/"[^"]*"|'[^']*'/g, "''");
  return IN_COMMANDS.some((spelling) => spelling.test(unquoted)) ? ONLY_STAR : undefined;
}
