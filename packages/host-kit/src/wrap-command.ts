import { quoteWord } from "@personakit/core/internal";
import type { Sandbox } from "@personakit/sandbox";
import type { LaunchFolder } from "./launch-folder.js";

/**
 * Returns a function that stores an allowed command as a program. Whatever shell the host uses, it
 * sees one word, and the command runs in the sandbox's bash, without the variables in `withheld`.
 */
export function commandWrapper(
  folder: LaunchFolder,
  sandbox: Sandbox,
  { bash, tee }: { readonly bash: string; readonly tee: string | undefined },
  withheld: ReadonlySet<string>,
): (command: string) => string {
  // The sandbox starts while the host does.
  const shell = quoteWord(sandbox.shell());
  // The sandbox explains a failure from the error output, which hosts take through a pipe.
  const copyErrors = tee
    ? `exec 2> >(exec ${quoteWord(tee)} "$0.errors" >&2)\nexport PERSONAKIT_ERRORS="$0.errors"\n`
    : "";
  let count = 0;
  return (command) => {
    const unset = [...withheld].map((name) => `unset -v -- ${quoteWord(name)}\n`).join("");
    const script = `#!${bash} -p\n${unset}${copyErrors}exec ${shell} -c -- ${quoteWord(command)}\n`;
    return quoteWord(folder.write(`commands/${++count}`, script, { executable: true }));
  };
}
