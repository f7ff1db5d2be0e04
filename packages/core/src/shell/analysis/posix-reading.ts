/** These read a script with bash's grammar, or one close to it. */
const EXTENDED = /^(?:r?bash|zsh|m?ksh)$/;
const SAME_SHELL = /^(?:eval|trap|alias)$/;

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
