import type { Redirection } from "unbash";
import type { Input } from "../programs/program.js";
import { isKnown, Trust, trustOf, unknown, type Word } from "../words.js";
import type { Expander } from "./expander.js";
import type { Context } from "./line.js";
import { setVariable } from "./set-variable.js";

/** What a command's redirects change for it. */
export interface Redirected {
  readonly input: Input | undefined;
  /** A file is opened, which may fail. */
  readonly opensFile: boolean;
  /** Its errors join its output, and may quote any text. */
  readonly mixesOutput: boolean;
}

const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]*)/;

/** Records the reads, writes and connections of a command's redirects. */
export function applyRedirects(
  redirects: readonly Redirection[],
  expander: Expander,
  context: Context,
): Redirected {
  const { line, source } = expander;
  let { input } = context;
  let opensFile = false;
  let mixesOutput = false;
  for (const redirect of redirects) {
    const { descriptor, operator } = redirect;
    const number = descriptor?.type === "FileDescriptor" ? descriptor.value : undefined;
    const feedsInput = descriptor ? number === 0 : operator.startsWith("<");
    if (descriptor?.type === "FileDescriptorVariable")
      setVariable(line, descriptor.name, ["10"], source, context);

    if (redirect.type !== "Redirect") {
      const script =
        redirect.type === "HereDoc"
          ? expander.hereDoc(redirect)
          : expander.text(redirect.target ?? missingTarget());
      if (feedsInput) input = { trust: trustOf(script), script, echoed: script };
      continue;
    }
    if (feedsInput) input = { trust: Trust.wild, redirected: true };
    for (const target of expander.words(redirect.target ?? missingTarget())) {
      if (operator === "<&" || (operator === ">&" && /^(?:[\d\0]+-?|-)$/.test(target))) {
        mixesOutput ||= target === "1";
        line.oddDescriptors ||= !/^[12-]$/.test(target);
        continue;
      }
      opensFile = open(operator, target) || opensFile;
      line.oddDescriptors ||= operator === "<" && !feedsInput;
    }
  }
  return { input, opensFile, mixesOutput };

  function open(operator: string, target: Word): boolean {
    const host = SOCKET.exec(target)?.[1];
    if (host !== undefined) {
      line.effects.hosts.push({ source, host: isKnown(host) ? host.toLowerCase() : undefined });
      // Opening a connection is at least as much as writing a file.
      return line.addFile("write", unknown(Trust.wild), source, context, { via: operator });
    }
    const reads = operator.startsWith("<") && line.addFile("read", target, source, context);
    const opened = line.effects.files.at(-1);
    if (reads && opened) line.openedToRead.push(opened);
    return operator === "<"
      ? reads
      : line.addFile("write", target, source, context, { via: operator });
  }
}

function missingTarget(): never {
  throw new Error("a redirect has no target");
}
