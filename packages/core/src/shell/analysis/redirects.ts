import type { Redirection } from "unbash";
import type { Input } from "../programs/program.js";
import { isKnown, Trust, trustOf, unknown, type Word } from "../words.js";
import { evaluateName } from "./arithmetic.js";
import type { Expander } from "./expander.js";
import type { Context } from "./line.js";
import { setVariable } from "./set-variable.js";
import { checkRedirects, feedsInput } from "./zsh/commands.js";

/** What a command's redirects change for it. */
export interface Redirected {
  readonly input: Input | undefined;
  /** One of them may fail, and then the command does not run. */
  readonly mayFail: boolean;
  /** Its errors join its output, and may quote any text. */
  readonly mixesOutput: boolean;
}

const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]*)(?:\/([1-9]\d*)$)?/;

/** Records the reads, writes and connections of a command's redirects. */
export function applyRedirects(
  redirects: readonly Redirection[],
  expander: Expander,
  context: Context,
): Redirected {
  const { line, source } = expander;
  let { input } = context;
  let mayFail = false;
  let silenced = false;
  let mixesOutput = false;
  if (expander.checksZsh) checkRedirects(expander, redirects);
  for (const redirect of redirects) {
    const { descriptor, operator } = redirect;
    const isInput = feedsInput(redirect);
    if (descriptor?.type === "FileDescriptorVariable") {
      const name = evaluateName(line, descriptor.name, source, context) ?? descriptor.name;
      setVariable(line, name, [unknown(Trust.number)], source, context);
    }

    if (redirect.type !== "Redirect") {
      const script =
        redirect.type === "HereDoc"
          ? expander.hereDoc(redirect)
          : expander.text(redirect.target ?? missingTarget());
      if (isInput) input = { trust: trustOf(script), script, echoed: script };
      continue;
    }
    const targets = expander.words(redirect.target ?? missingTarget());
    const file = operator === "<&" ? undefined : line.resolve(targets[0] ?? "", context.cwd);
    if (isInput) {
      const [only, more] = redirect.target?.parts ?? [];
      const isPiped = only?.type === "ProcessSubstitution" && only.operator === "<" && !more;
      const separator = isPiped ? expander.outputs?.get(only)?.numbered?.separator : undefined;
      input = {
        trust: Trust.wild,
        redirected: true,
        file,
        numbered: separator ? { separator } : undefined,
      };
    }
    silenced ||= operator === ">" && !descriptor && targets[0] === "/dev/null";
    mayFail ||=
      targets.length !== 1 ||
      !(targets[0] === "/dev/null" || (silenced && operator === ">&" && targets[0] === "1"));
    for (const target of targets) {
      if (operator === "<&" || (operator === ">&" && /^(?:[\d\0]+-?|-)$/.test(target))) {
        mixesOutput ||= target === "1";
        line.oddDescriptors ||= !/^[12-]$/.test(target);
        continue;
      }
      if (operator === ">&") checkSecondExpansion(target);
      open(operator, target);
      line.oddDescriptors ||= operator === "<" && !isInput;
    }
  }
  return { input, mayFail, mixesOutput };

  /** Bash expands the file name after `>&` twice. */
  function checkSecondExpansion(target: Word): void {
    if (/[$`\\'"*?[{(~]/.test(target))
      throw new Error("bash expands the name after >& twice; use &>");
    if (!isKnown(target))
      line.addUnknown("a name that bash expands twice after >&", source, context);
  }

  function open(operator: string, target: Word): void {
    const [, host, port] = SOCKET.exec(target) ?? [];
    if (host !== undefined) {
      const known = isKnown(host) ? host.toLowerCase() : undefined;
      line.effects.hosts.push({ source, host: known, url: port && `${host}:${port}` });
      // Opening a connection is at least as much as writing a file.
      line.addFile("write", unknown(Trust.wild), source, context, { via: operator });
      return;
    }
    const reads =
      operator.startsWith("<") &&
      line.addFile("read", target, source, context, { isRedirect: true });
    const opened = line.effects.files.at(-1);
    if (reads && opened) line.openedToRead.push(opened);
    if (operator !== "<")
      line.addFile("write", target, source, context, {
        via: operator,
        isRedirect: true,
        destroys: !operator.endsWith(">>"),
      });
  }
}

function missingTarget(): never {
  throw new Error("a redirect has no target");
}
