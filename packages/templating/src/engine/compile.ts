import { parse } from "../syntax/parse.js";
import { type Globals, Scope } from "./scope.js";
import { compileBlock } from "./statements.js";

/** A compiled template. Call it inside `withBudget`. */
export type Template = (globals: Globals) => string;

/** Parses a template once, for any number of renders. */
export function compileTemplate(source: string): Template {
  const render = compileBlock(parse(source).children, true);
  return (globals) => render(new Scope(globals));
}
