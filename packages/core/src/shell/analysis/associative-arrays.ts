import type { SyntaxNode } from "unbash";
import type { Line } from "./line.js";

/**
 * The arrays that a statement surely makes associative for the statements after it. Anywhere else
 * a subscript counts as arithmetic, which can run commands.
 */
export function declaredAssociative(node: SyntaxNode, line: Line, inFunction: boolean): string[] {
  if (node.type !== "Command" || node.redirects.length > 0) return [];
  const program = node.name?.text ?? "";
  if (program !== "declare" && program !== "typeset" && !(program === "local" && inFunction))
    return [];
  const [option, ...operands] = node.suffix;
  if (line.functions.has(program) || option?.type !== "Word") return [];
  if (!/^-[gr]*A[gr]*$/.test(option.text)) return [];
  const names = operands.map((item) =>
    item.type === "Assignment" ? item.name : item.type === "Word" ? item.text : "",
  );
  if (!names.every((name) => /^\w+$/.test(name))) return [];
  // An indexed array cannot be converted.
  return names.filter((name) => !line.state.variables.isArray(name));
}
