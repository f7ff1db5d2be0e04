/** These read a script with bash's grammar, or one close to it. */
const EXTENDED = /^(?:r?bash|r?zsh|m?ksh)$/;
const SAME_SHELL = /^(?:eval|trap|alias|source|\.|command|builtin|exec)$/;
/** These hand a script to the user's own shell. */
const LOGIN_SHELL = /^(?:su|sudo|runuser|script|flock|parallel|ssh)$/;

/** Whether a program is zsh. */
export function isZsh(program: string): boolean {
  return program === "zsh" || program === "rzsh";
}

/** Whether zsh may read the script, or else the command, that a program runs. */
export function mayBeZsh(program: string, runs: "script" | "command", insideZsh: boolean): boolean {
  if (SAME_SHELL.test(program) || program === "time") return insideZsh;
  return runs === "script" && (isZsh(program) || LOGIN_SHELL.test(program));
}

/** Whether the script that a program runs may be read by a plain POSIX shell, as `sh` often is. */
export function mayBePosix(program: string, insidePosix: boolean): boolean {
  return SAME_SHELL.test(program) ? insidePosix : !EXTENDED.test(program);
}

/**
 * Respells a script so that bash's grammar reads it as dash does. There `((x))` runs `x`,
 * `[[ a > b ]]` writes `b`, and `a &> b c` runs `c`.
 */
export function asPosixReads(script: string): string {
  const withoutArrays = /\]\+?=/.test(script) ? script.replace(/(?<=\w)\[/g, '""[') : script;
  return withoutArrays
    .replace(/(?<![$(])\({2,}/g, (brackets) => [...brackets].join(" "))
    .replace(/\[\[(?=[\s<>(])/g, "[")
    .replaceAll("&>", "& >")
    .replace(/\$(?=['[])/g, '$$""');
}
