import type { ParsedScript, SyntaxNode, WordPart } from "unbash";
import type { Input } from "../programs/program.js";
import { Trust, type Word } from "../words.js";
import type { Expander } from "./expander.js";
import type { Fields } from "./fields.js";
import { deeper } from "./line.js";

/** Expands `$(…)`. */
export function addOutput(
  expander: Expander,
  part: Extract<WordPart, { type: "CommandExpansion" }>,
  fields: Fields,
  quoted: boolean,
): void {
  const text = literalText(expander, part.script);
  if (text !== undefined) {
    fields.addValue(text, quoted);
    return;
  }
  const { trust, echoed, exactly } = substitute(expander, part, part.script);
  const exact =
    exactly && isOneStatement(part.script) && fields.takes(exactly, quoted)
      ? expander.pick(part, exactly)
      : undefined;
  if (exact !== undefined) {
    expander.literal = false;
    fields.addValue(exact, quoted);
    return;
  }
  if (echoed !== undefined) expander.choices ||= 1;
  if (echoed !== undefined && expander.choice !== undefined) fields.addValue(echoed, quoted);
  else fields.addUnknown(trust, quoted);
}

/** Walks the script of a substitution, once however often the command is expanded. */
export function substitute(
  expander: Expander,
  node: SyntaxNode,
  script: ParsedScript | undefined,
): Input {
  const { context } = expander;
  expander.outputs ??= new Map();
  let output = expander.outputs.get(node);
  if (!output) {
    if (!script) throw new Error("a substitution does not parse");
    const input =
      node.type === "ProcessSubstitution" && node.operator === ">"
        ? { trust: Trust.wild }
        : context.input;
    const outcome = expander.walkScript(script, deeper(context, { input }));
    // `${ …; }` runs in the shell itself.
    const moves = [...outcome.ok, ...outcome.failed].some((cwd) => cwd !== context.cwd);
    if (moves && "text" in node && node.text.startsWith("${"))
      throw new Error("it changes folder inside ${ …; }");
    output = outcome.output;
    expander.outputs.set(node, output);
  }
  return output;
}

/** Whether a script is one command, or several of which each runs only if the last one failed. */
function isOneStatement(script: ParsedScript | undefined): boolean {
  const [statement, another] = script?.commands ?? [];
  if (!statement || another || statement.background) return false;
  const { command } = statement;
  return command.type === "AndOr"
    ? command.operators.every((operator) => operator === "||") &&
        command.commands.every(({ type }) => type === "Command")
    : command.type === "Command";
}

/** The text of `$(cat <<'X' … X)`, which is how agents write a long message. */
function literalText(expander: Expander, script: ParsedScript | undefined): Word | undefined {
  const [statement, another] = script?.commands ?? [];
  const command = statement?.command;
  if (
    another ||
    script?.errors?.length ||
    command?.type !== "Command" ||
    command.name?.text !== "cat"
  )
    return undefined;
  const [only, more] = command.suffix;
  if (only?.type !== "HereDoc" || only.descriptor || more || command.prefix.length > 0)
    return undefined;
  if (only.body.parts || expander.line.functions.has("cat")) return undefined;
  const text = expander.hereDoc(only);
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}
