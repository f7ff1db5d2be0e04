import {
  type Command,
  forEachChild,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";
import { parseScript } from "../shell/analysis/parse-script.js";

/** Stands for text that was left out. To a shell it is a plain word. */
export const OMITTED = "…";
/** No argument in a log is longer. */
export const MAX_ARGUMENT_LENGTH = 8000;
/** Up to this, one line that goes to a file is part of the command, as in `echo 20 > .nvmrc`. */
const MAX_WRITTEN_LENGTH = 40;
const MAX_SCRIPT_LENGTH = 200;
const MAX_WORD_LENGTH = 1000;

const MAY_HOLD_CONTENTS = /<<|\n|echo|printf|write|open\(/i;
const PRINTS = /^(?:echo|printf|print)$/;
const STORES_INPUT = /^(?:tee|dd|sponge|patch|apply|apply_patch|am|crontab)$/;
const SHELL = /^(?:(?:ba|z|da|k)?sh|eval|ssh|su)$/;
const EDITOR = /^(?:g?sed|perl|ed|g?awk|python[\d.]*|node|ruby|deno|bun|php)$/;
const PATCH = /^(?:\*\*\* Begin Patch|diff --git |--- .{1,300}\n\+\+\+ |@@ -\d)/m;
const WRITES = /write|appendFile|file_put_contents|open\([^)]{0,200}["'][wa]b?\\?["']/i;

interface Cut {
  readonly pos: number;
  readonly end: number;
  readonly text: string;
}

/** A shell line without the file contents in it. If it parsed before, it still does. */
export function withoutContents(line: string): string {
  if (line.length <= MAX_SCRIPT_LENGTH && !MAY_HOLD_CONTENTS.test(line)) return line;
  try {
    return shorten(line, false, 0);
  } catch {
    return startOf(line);
  }
}

/** The line's first statements, as many as fit in a log. */
export function withinLength(line: string): string {
  if (line.length <= MAX_ARGUMENT_LENGTH) return line;
  try {
    const last = parseScript(line).commands.findLast(({ end }) => end < MAX_ARGUMENT_LENGTH - 4);
    const kept = `${line.slice(0, last?.end ?? 0)}\n# ${OMITTED}`;
    return last && !parseScript(kept).errors?.length ? kept : startOf(line);
  } catch {
    return startOf(line);
  }
}

/** The plain words that a line starts with, for one that cannot be taken apart. */
function startOf(line: string): string {
  const words = /^[\w ./=:@-]*(?= )/.exec(line.slice(0, 120))?.[0] ?? "";
  return /^(?:if|for|while|until|case|select|function|echo|printf)\b|^$/.test(words)
    ? `${/^(?:echo|printf) /.exec(words)?.[0] ?? ""}${OMITTED}`
    : `${words} ${OMITTED}`;
}

function shorten(line: string, isStored: boolean, depth: number): string {
  const script = parseScript(line);
  if (script.errors?.length && (line.length > MAX_SCRIPT_LENGTH || /[\n>|]|<</.test(line)))
    return startOf(line);
  const cuts: Cut[] = [];
  const writesText = /\b(?:echo|printf) [^\n;>|]{0,20}\$[^\n;>|]{1,60}(?:>|\| *tee )/.test(line);
  // The parser reads a word again for each level that it nests.
  let budget = 3 * line.length + 50_000;
  const cut = ({ pos, end }: Omit<Cut, "text">, text = `'${OMITTED}'`) =>
    void cuts.push({ pos, end, text });

  /** `stored` says that what the node prints ends up in a file. */
  function visit(node: SyntaxNode, stored: boolean): void {
    if (node.type === "Word") budget -= node.end - node.pos;
    if (budget < 0) throw new RangeError("The line nests too deeply.");
    const visitAll = (inner: boolean) => forEachChild(node, (child) => void visit(child, inner));
    if (node.type === "HereDoc") {
      if (node.body.end > node.body.pos) cut(node.body, `${OMITTED}\n`);
    } else if (node.type === "HereString" && node.target && isContents(node.target.text)) {
      cut(node.target);
    } else if (node.type === "Assignment" && node.value.type === "Word") {
      const { text } = node.value;
      const mayBeWritten = writesText && isContents(text) && /\s/.test(text);
      if (!runsCommands(node.value) && (mayBeWritten || isLong(text))) cut(node.value);
      else visitAll(stored);
    } else if (node.type === "CommandExpansion" && node.script?.source !== undefined) {
      // The places inside these backticks are not places in the line.
      if (isContents(node.text) && MAY_HOLD_CONTENTS.test(node.text)) cut(node, `$(${OMITTED})`);
    } else if (node.type === "Command") visitCommand(node, stored || writesFile(node.redirects));
    else if (node.type === "Redirected") visitAll(stored || writesFile(node.redirects));
    else if (node.type === "Pipeline") visitAll(stored || node.commands.slice(1).some(storesInput));
    else visitAll(stored);
  }

  function visitCommand(command: Command, stored: boolean): void {
    const names = namesOf(command);
    const printer = names.findIndex((name) => PRINTS.test(name));
    const printed = stored && printer >= 0 ? command.args.slice(printer) : [];
    const omitted = new Set<SyntaxNode>(
      isContents(printed.map(({ text }) => text).join(" ")) ? printed : [],
    );
    const [runsLine, edits] = [SHELL, EDITOR].map((kind) => names.some((name) => kind.test(name)));
    const inPlace = command.args.some(({ text }) => /^(?:-[a-z]{0,3}i|--in-place)/.test(text));
    forEachChild(command, (child) => {
      if (child.type !== "Word" || child === command.name) return void visit(child, stored);
      const { text, value } = child;
      if (omitted.has(child) && !/^-[neE]{1,3}$/.test(text)) cut(child);
      else if (runsLine && depth < 3 && /\s/.test(value) && !/^"?\$\(/.test(text)) {
        const inner = shorten(value, stored, depth + 1);
        if (inner !== value) cut(child, `'${inner.replaceAll("'", "'\\''")}'`);
      } else if (runsCommands(child) && !edits) visit(child, stored);
      else if (text.length > MAX_WORD_LENGTH || PATCH.test(value)) cut(child);
      else if (edits && (inPlace ? isLong(text) : WRITES.test(text) && isContents(text))) {
        if (/[\s(]/.test(value)) cut(child);
      } else visit(child, stored);
    });
  }

  visit(script, isStored);
  let [result, copied] = ["", 0];
  for (const { pos, end, text } of cuts.sort((a, b) => a.pos - b.pos)) {
    if (pos < copied) continue;
    // Many words of one text become one.
    const follows = text === `'${OMITTED}'` && result.endsWith(text) && pos - copied === 1;
    if (!follows) result += line.slice(copied, pos) + text;
    copied = end;
  }
  return result + line.slice(copied);
}

const isContents = (text: string): boolean =>
  text.length > MAX_WRITTEN_LENGTH || /(?:\n|\\n)[^'"]/.test(text);

const isLong = (text: string): boolean => text.length > MAX_SCRIPT_LENGTH || text.includes("\n");

function runsCommands({ parts = [] }: Word): boolean {
  return parts
    .flatMap((part): readonly WordPart[] => (part.type === "DoubleQuoted" ? part.parts : [part]))
    .some(({ type }) => type === "CommandExpansion" || type === "ProcessSubstitution");
}

/** The first words, without their folders. The program may stand behind `sudo` or `env`. */
function namesOf({ name, args }: Command): string[] {
  return [name, ...args.slice(0, 4)].map((word) => word?.text.replace(/^[\w./-]*\//, "") ?? "");
}

function writesFile(redirects: readonly Redirection[]): boolean {
  return redirects.some(
    (redirect) =>
      redirect.type === "Redirect" &&
      redirect.operator.includes(">") &&
      !/^(?:\d|-|\/dev\/(?:null|stderr|stdout|tty))$/.test(redirect.target?.text ?? ""),
  );
}

function storesInput(node: SyntaxNode): boolean {
  if (node.type === "Redirected") return writesFile(node.redirects);
  if (node.type !== "Command") return false;
  const names = namesOf(node);
  return (
    writesFile(node.redirects) || names.some((name) => STORES_INPUT.test(name) || SHELL.test(name))
  );
}
