import type { Arguments, Expression, Pair } from "../syntax/tree.js";
import { atLine, fail } from "../template-error.js";
import { nested, spend } from "./budget.js";
import { NO_KEYWORDS, pick } from "./built-in.js";
import { FILTERS } from "./filters.js";
import { lookUp, OPERATORS, slice } from "./operators.js";
import type { Scope } from "./scope.js";
import { compileBlock } from "./statements.js";
import { TESTS } from "./tests.js";
import {
  asString,
  expected,
  float,
  isTrue,
  type Keywords,
  mapOf,
  NOTHING,
  Opaque,
  type Value,
} from "./values.js";

export type Evaluate<Result = Value> = (scope: Scope) => Result;

/** Turns an expression into a closure. No code is generated. */
export function compileExpression(node: Expression): Evaluate {
  try {
    const evaluate = nested(() => compile(node));
    return (scope) => {
      spend(1);
      return evaluate(scope);
    };
  } catch (error) {
    throw atLine(error, node.lineno);
  }
}

export function nameOf(node: Expression): string {
  return node.typename === "Symbol" ? node.value : fail("Expected a name", node.lineno);
}

/** Splits a call's or a macro's arguments into positional and keyword ones. */
export function splitArguments({ children }: Arguments): [Expression[], Pair[]] {
  return [
    children.filter((child) => child.typename !== "KeywordArgs"),
    children.flatMap((child) => (child.typename === "KeywordArgs" ? child.children : [])),
  ];
}

function compileList(nodes: Expression[]): Evaluate<Value[]> {
  const items = nodes.map(compileExpression);
  return (scope) => items.map((item) => item(scope));
}

function compileArguments(args: Arguments): [Evaluate<Value[]>, Evaluate<Keywords>] {
  const [positional, pairs] = splitArguments(args);
  const named = pairs.map(({ key, value }) => [nameOf(key), compileExpression(value)] as const);
  return [
    compileList(positional),
    (scope) =>
      named.length > 0 ? new Map(named.map(([key, value]) => [key, value(scope)])) : NO_KEYWORDS,
  ];
}

function isConstant(node: Expression): boolean {
  if ("left" in node) return isConstant(node.right) && isConstant(node.left);
  if ("target" in node) return isConstant(node.target);
  if (node.typename === "Dict") return node.children.every(({ value }) => isConstant(value));
  if ("children" in node) return node.children.every(isConstant);
  return node.typename === "Literal" || node.typename === "Float";
}

function compile(node: Expression): Evaluate {
  switch (node.typename) {
    case "Literal":
    case "TemplateData":
    case "Float": {
      const value = node.typename === "Float" ? float(node.value) : node.value;
      return () => value;
    }
    case "Symbol": {
      const name = node.value;
      return (scope) => scope.get(name);
    }
    case "Group":
    case "Array": {
      const only = node.typename === "Group" && node.children.length === 1 && node.children[0];
      return only ? compileExpression(only) : compileList(node.children);
    }
    case "Dict": {
      const pairs = node.children.map(({ key, value }) => compileList([key, value]));
      return (scope) =>
        mapOf(pairs.map((pair) => pair(scope)).map(([key, item = null]) => [asString(key), item]));
    }
    case "LookupVal": {
      const [target, key] = [compileExpression(node.target), compileExpression(node.val)];
      return (scope) => lookUp(target(scope), key(scope));
    }
    case "Slice": {
      const target = compileExpression(node.target);
      const none = { typename: "Literal", lineno: node.lineno, value: null } as const;
      const bounds = compileList(node.bounds.map((bound) => bound ?? none));
      return (scope) => slice(target(scope), bounds(scope));
    }
    case "Not":
    case "Neg": {
      const target = compileExpression(node.target);
      if (node.typename === "Not") return (scope) => !isTrue(target(scope));
      return (scope) => {
        const value = target(scope);
        return typeof value === "string" ? expected("a number", value) : OPERATORS["*"](value, -1);
      };
    }
    case "And":
    case "Or": {
      const [left, right] = [compileExpression(node.left), compileExpression(node.right)];
      const decisive = node.typename === "Or";
      const folded = !decisive && isConstant(node);
      return (scope) => {
        const first = left(scope);
        const value = isTrue(first) === decisive ? first : right(scope);
        // Some versions of minijinja turn this value into false.
        if (folded && value !== false && !isTrue(value))
          fail('"and" of two constants is not supported');
        return value;
      };
    }
    case "Binary": {
      const [left, right] = [compileExpression(node.left), compileExpression(node.right)];
      const operate = pick<(a: Value, b: Value) => Value>(OPERATORS, "operator", node.operator);
      return (scope) => operate(left(scope), right(scope));
    }
    case "InlineIf": {
      const [cond, body] = [compileExpression(node.cond), compileExpression(node.body)];
      const otherwise = node.else_ ? compileExpression(node.else_) : () => NOTHING;
      return (scope) => (isTrue(cond(scope)) ? body(scope) : otherwise(scope));
    }
    case "Filter":
    case "Test": {
      const table = node.typename === "Test" ? TESTS : FILTERS;
      const apply = pick(table, node.typename.toLowerCase(), node.name.value);
      const [args, keywords] = compileArguments(node.args);
      return (scope) => apply(args(scope), keywords(scope));
    }
    case "FunCall": {
      const callee = compileExpression(node.name);
      const [args, keywords] = compileArguments(node.args);
      const problem =
        node.name.typename === "Symbol"
          ? `"${node.name.value}" is not a function`
          : 'Methods are not supported. Use a filter, such as "| items" for ".items()"';
      return (scope) => {
        const target = callee(scope);
        const call = (target instanceof Opaque && target.call) || fail(problem);
        return call(args(scope), keywords(scope));
      };
    }
    case "Capture":
      return compileBlock(node.body.children);
    default:
      return fail("This kind of expression is not supported");
  }
}
