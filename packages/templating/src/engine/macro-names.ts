import type { Expression, Macro, Statement } from "../syntax/tree.js";

/**
 * The names that a macro must not take from the template around it. minijinja works out what a
 * macro captures before it runs, and misses names that it also assigns, or uses in a default, a
 * slice or a filter block.
 */
export function uncapturedNames(macro: Macro): Set<string> {
  const names = new Set<string>();

  function visit(part: unknown, missed: boolean): void {
    if (typeof part !== "object" || part === null) return;
    const node = part as Expression | Statement;
    if (node.typename === "Symbol" && missed) names.add(node.value);
    if (node.typename === "For") for (const name of node.names) names.add(name);
    if (node.typename === "Set") visit(node.targets, true);
    const filterBlock = node.typename === "Filter" && node.args.children[0]?.typename === "Capture";
    const hides = missed || filterBlock || node.typename === "Slice";
    for (const child of Object.values(part)) visit(child, hides);
  }

  visit(macro.args, true);
  visit(macro.body, false);
  return names;
}
