import type { Command, Pipeline, Redirection } from "unbash";
import type { Expander } from "../expander.js";
import type { Context, Line } from "../line.js";
import { difference } from "./difference.js";

const FORCED_WRITE = difference(
  "takes the ! as part of the redirect, and writes to the name after it",
  "Write > or >| before the file, or ./!name for a name that starts with !.",
);
const NUMBER_RANGE = difference("reads <1-9> as a glob for numbers", "Use a glob such as [1-9].");
const LONG_DESCRIPTOR = difference(
  "takes a descriptor above 9 for an argument",
  "Use a descriptor from 0 to 9, or put a space before the redirect.",
);
const SEVERAL_INPUTS = difference(
  "joins all of a command's inputs, where bash takes the last",
  "Give the command one input: a pipe or a redirect.",
);
const BARE_INPUT = difference("prints an input that has no command", "Name the command.");
const COMMAND_START = difference(
  "reads the start of this command as a group or an assignment",
  "Put a space after {, and name variables with ASCII letters.",
);
const DISOWN = difference("reads &! as one operator", "Put a space between & and !.");

/** Whether a redirect replaces standard input. */
export function feedsInput({ descriptor, operator }: Redirection): boolean {
  return descriptor
    ? descriptor.type === "FileDescriptor" && descriptor.value === 0
    : operator.startsWith("<");
}

/** Notes the redirects that zsh reads in another way. */
export function checkRedirects(expander: Expander, redirects: readonly Redirection[]): void {
  const { script } = expander.context;
  for (const redirect of redirects) {
    if (redirect.type !== "Redirect" || !redirect.target) continue;
    const { operator, target } = redirect;
    if (operator.includes(">") && /^(?:\\\n)*!/.test(target.text) && script[target.pos - 1] !== " ")
      expander.cannotFollow(FORCED_WRITE);
    if (operator === "<" && /^\d*-\d*$/.test(target.value) && script[target.end] === ">")
      expander.cannotFollow(NUMBER_RANGE);
  }
  if (redirects.length > 1 && redirects.filter(feedsInput).length > 1)
    expander.cannotFollow(SEVERAL_INPUTS);
}

/** Notes where zsh splits a simple command into other words. */
export function checkCommand(expander: Expander, { name, redirects, suffix }: Command): void {
  if (!name) return;
  if (/^\{|^[\w\u0080-\uffff]+(?:\[.*\])?\+?=/.test(name.text))
    expander.cannotFollow(COMMAND_START);
  // `exec 200>lock` is how a script takes a lock. In zsh it only fails.
  if (name.text === "exec" && suffix.length === redirects.length) return;
  for (const { descriptor } of redirects)
    if (descriptor?.type === "FileDescriptor" && descriptor.end - descriptor.pos > 1)
      expander.cannotFollow(LONG_DESCRIPTOR);
}

/** Whether zsh runs `cat` for a command that has only redirects. `$(<file)` is the same in both shells. */
export function printsInput(expander: Expander, { redirects, prefix, pos }: Command): boolean {
  if (prefix.length > redirects.length || !redirects.some(feedsInput)) return false;
  const before = expander.context.script.slice(Math.max(pos - 8, 0), pos);
  return !(redirects.length === 1 && /\$\( *$/.test(before)) && expander.readsAsZsh(BARE_INPUT);
}

/** Notes how zsh reads a pipeline in another way. */
export function checkPipeline(
  line: Line,
  { commands, pos, end }: Pipeline,
  context: Context,
): void {
  const hasSecondInput =
    context.script.slice(pos, end).includes("<") &&
    commands.some((node, at) => at > 0 && "redirects" in node && node.redirects.some(feedsInput));
  if (hasSecondInput) line.cannotFollow(SEVERAL_INPUTS, context.script.slice(pos, end), context);
  if (pos > 0 && context.script.startsWith("&!", pos - 1))
    line.cannotFollow(DISOWN, context.script.slice(pos - 1, end), context);
}
