import type { SyntaxNode } from "unbash";
import { type Assigned, assignedAfter, entriesOf, withName } from "./assignments.js";
import { type Context, changed, type Line, type Outcome } from "./line.js";

/** A condition that cannot make the shell drop the rest of its line, as `exit 1 2` can. */
const PLAIN_TEST = /^(?:\[\[?|test|command -v|which|type) (?:[^\n;&|]|[>]&\d|&>)*;?\s*$/;

/** The conditions and branches of a choice, if one of its branches always runs. */
function partsOf(
  node: SyntaxNode,
  { script }: Context,
): { tests: readonly SyntaxNode[]; branches: readonly SyntaxNode[] } | undefined {
  if (node.type === "If" && node.else) {
    const all = [node, ...node.elif];
    return {
      tests: all.map(({ clause }) => clause),
      branches: [...all.map((each) => each.then), node.else],
    };
  }
  if (node.type === "AndOr" && node.operators.join() === "&&,||")
    return { tests: node.commands.slice(0, 1), branches: node.commands.slice(1) };
  const hasDefault =
    node.type === "Case" &&
    node.items.at(-1)?.pattern.some(({ pos, end }) => script.slice(pos, end) === "*");
  return hasDefault ? { tests: [], branches: node.items.map(({ body }) => body) } : undefined;
}

/** The variables that are assigned after a statement that ran in the foreground, with this outcome. */
export function assignedBy(
  node: SyntaxNode,
  outcome: Outcome,
  line: Line,
  context: Context,
  inFunction: boolean,
): Assigned | undefined {
  if (node.type === "Command") return assignedAfter(node, line, context, inFunction);
  const otherwise = node.type === "AndOr" ? outcome.assigned : context.assigned;
  return assignedByEveryBranch(node, line, context, inFunction) ?? otherwise;
}

/** What is assigned after an `if`, a `case` or `a && b || c` whose branches all start by setting a variable. */
function assignedByEveryBranch(
  node: SyntaxNode,
  line: Line,
  context: Context,
  inFunction: boolean,
): Assigned | undefined {
  const parts = partsOf(node, context);
  if (!parts) return undefined;
  const isPlain = ({ pos, end }: SyntaxNode): boolean => {
    const text = context.script.slice(pos, end);
    return PLAIN_TEST.test(text) && !line.functions.has(text.slice(0, text.indexOf(" ")));
  };
  if (!parts.tests.every(isPlain)) return undefined;

  const [first = [], ...others] = parts.branches.map((branch) => {
    const statements =
      branch.type === "CompoundList" ? branch.commands : [{ command: branch, background: false }];
    let assigned: Assigned | undefined;
    for (const { command, background } of statements) {
      const next = assignedAfter(command, line, changed(context, { assigned }), inFunction);
      if (background || next === assigned) break;
      assigned = next;
    }
    return [...entriesOf(assigned)];
  });
  const common = first.filter(({ name }) =>
    others.every((entries) => entries.some((entry) => entry.name === name)),
  );
  if (common.length === 0) return undefined;
  return common.reduce((all, { name, isLocal }) => withName(all, name, isLocal), context.assigned);
}
