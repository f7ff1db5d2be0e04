import type { Assignment, Command, Redirection } from "unbash";
import type { Input } from "../programs/program.js";
import { isKnown, Trust, unknown, type Word } from "../words.js";
import { evaluateArithmetic } from "./arithmetic.js";
import { Expander, type WalkScript } from "./expander.js";
import { ANY_OUTPUT, type Context, changed, type Line, type Outcome, stay } from "./line.js";
import { either, union } from "./outcomes.js";
import { applyRedirects } from "./redirects.js";
import { runCommand } from "./run-command.js";
import { setVariable } from "./set-variable.js";
import { checkCommand, printsInput } from "./zsh/commands.js";

const MAX_GUESSED_FOLDERS = 8;
const DIGITS = unknown(Trust.number);

/**
 * Walks one simple command, once for each combination of the values that its variables surely
 * hold. Any other variable counts as unknown, but the values that the line shows for it are tried
 * as well, so that `test -f a || f=.env; cat $f` meets the deny on `.env`.
 */
export function walkCommand(
  line: Line,
  node: Command,
  context: Context,
  walkScript: WalkScript,
): Outcome & { names: readonly Word[] } {
  const source = context.script.slice(node.pos, node.end);
  const expander = new Expander(line, context, source, walkScript, true);
  let outcome = walkOnce(node, expander, context);
  while (expander.alternatives?.advance()) {
    const next = walkOnce(node, expander, context);
    outcome = {
      ok: union(outcome.ok, next.ok),
      failed: union(outcome.failed, next.failed),
      output: either(outcome.output, next.output),
      names: [...new Set([...outcome.names, ...next.names])],
    };
  }
  if (context.guess || expander.choices === 0) return outcome;
  let { ok } = outcome;
  const choices = Math.max(expander.choices, expander.alternatives?.most ?? 0);
  for (let choice = 0; choice < choices && !line.isCostly; choice++) {
    expander.choice = choice;
    const guessed = walkOnce(node, expander, changed(context, { guess: true })).ok;
    if (ok.length <= MAX_GUESSED_FOLDERS && !ok.every(isKnown))
      ok = [...new Set([...ok, ...guessed])];
  }
  return { ...outcome, ok };
}

function walkOnce(
  node: Command,
  expander: Expander,
  context: Context,
): Outcome & { names: readonly Word[] } {
  const { line, source } = expander;
  expander.context = context;
  if (expander.checksZsh) checkCommand(expander, node);
  expander.inProgram = true;
  const words = node.name ? expander.words(node.name) : [];
  expander.inProgram = false;
  if (!node.name && expander.checksZsh && printsInput(expander, node)) words.push("cat");
  // A glob picks the program from whatever files there are by then.
  if (node.name?.parts?.some(({ type }) => type.endsWith("Glob")))
    words.splice(0, words.length, unknown(Trust.wild, true));
  for (const argument of node.suffix) {
    // The parser takes `{a['…']}>file` for a word. To bash it names a variable.
    if (
      argument.type === "Word" &&
      argument.text.endsWith("]}") &&
      /^\{\w+\[.*\]\}[<>]$/s.test(argument.text + context.script[argument.end])
    )
      line.addUnknown("a subscript in a redirect, where bash can run commands", source, context);
    if (argument.type === "Word") {
      expander.inProgram = words.length === 1 && isScriptInFolder(words[0], argument.text);
      for (const word of expander.words(argument)) words.push(word);
      expander.inProgram = false;
    }
    if (argument.type !== "Assignment") continue;
    const values = valuesOf(argument, expander, /^-\w*A/.test(words[1] ?? ""));
    if (argument.value.type === "Word") {
      words.push(`${argument.name}=${values[0]}`);
    } else {
      setVariable(line, argument.name, values, source, context);
      words.push(argument.name);
    }
  }
  const settings: { name: string; values: Word[] }[] = [];
  for (const item of node.prefix) {
    if (item.type !== "Assignment") continue;
    settings.push({ name: item.name, values: valuesOf(item, expander) });
    line.pendingAssignments++;
  }
  line.pendingAssignments -= settings.length;
  const { input, mayFail, mixesOutput } = applyRedirects(node.redirects, expander, context);
  line.spend(1 + words.length);

  if (words.length === 0) {
    for (const { name, values } of settings) setVariable(line, name, values, source, context);
    const output = node.redirects.length > 0 ? ANY_OUTPUT : { trust: Trust.number };
    return { ...stay(context, output), names: [] };
  }
  const variables = settings.map(({ name, values }) => `${name}=${values.join(" ")}`);
  const inner = input === context.input ? context : changed(context, { input });
  const outcome = runCommand(line, words, variables, source, inner, expander.literal);
  // A number may expand to nothing, and then the next word takes its place.
  if (words.includes(DIGITS)) {
    const present = words.filter((word) => word !== DIGITS);
    if (present.length > 0)
      runCommand(line, present, variables, source, changed(inner, { guess: true }));
  }
  return {
    ok: outcome.ok,
    failed:
      mayFail && !outcome.failed.includes(context.cwd)
        ? [...outcome.failed, context.cwd]
        : outcome.failed,
    output: mixesOutput ? ANY_OUTPUT : redirected(outcome.output, node),
    names: [words[0] as Word],
  };
}

/** As in `source $VIRTUAL_ENV/bin/activate`, where the script stands in the place of a program. */
function isScriptInFolder(program: Word | undefined, text: string): boolean {
  return (
    text[0] === "$" && /^(?:source|\.|bash|sh) \$\{?\w+\}?\/[\w./-]+$/.test(`${program} ${text}`)
  );
}

/** Any redirect but one that drops errors may fail, or take the output elsewhere. */
function redirected(output: Input, { redirects }: Command): Input {
  const dropsErrors = (redirect: Redirection): boolean =>
    redirect.type === "Redirect" &&
    redirect.operator === ">" &&
    redirect.descriptor?.type === "FileDescriptor" &&
    redirect.descriptor.value === 2 &&
    redirect.target?.text === "/dev/null";
  return !output.exactly || redirects.every(dropsErrors) ? output : { trust: output.trust };
}

function valuesOf(
  { name, index, value, append }: Assignment,
  expander: Expander,
  keyed = false,
): Word[] {
  expander.subscript(name, index);
  if (index || append) expander.line.state.variables.unlist(name);
  if (value.type !== "Word" && !keyed) expander.line.state.variables.noteArray(name);
  if (value.type === "Word") {
    const { variables } = expander.line.state;
    const before = append && variables.isAssigned(name) ? unknown(variables.trustOf(name)) : "";
    return [before + expander.text(value)];
  }
  const values = value.elements.flatMap((element) => {
    if (!element.text.startsWith("[")) return expander.words(element);
    const key = /^\[(.*)\]\+?=/s.exec(expander.text(element))?.[1] ?? "";
    if (!expander.isAssociative(name)) {
      evaluateArithmetic(expander.line, key, expander.source, expander.context);
    }
    return [unknown(Trust.wild)];
  });
  return values.length > 0 ? values : [""];
}
