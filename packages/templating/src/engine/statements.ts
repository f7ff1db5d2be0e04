import type { Assignment, Loop, Macro, Statement } from "../syntax/tree.js";
import { atLine, fail } from "../template-error.js";
import { append, nested, spend } from "./budget.js";
import { compileExpression, type Evaluate, nameOf, splitArguments } from "./expressions.js";
import { uncapturedNames } from "./macro-names.js";
import { Scope } from "./scope.js";
import {
  asString,
  callable,
  expected,
  isTrue,
  itemsOf,
  Missing,
  Opaque,
  streamed,
  toText,
  USE_LIST,
  type Value,
} from "./values.js";

export type Render = Evaluate<string>;

/** Turns statements into a closure that gives their text. */
export function compileBlock(nodes: Statement[], topLevel = false): Render {
  const parts = nodes.map((node) => {
    try {
      if (node.typename === "Macro" && !topLevel) fail("Define macros outside all other tags");
      return { line: node.lineno, render: nested(() => compile(node)) };
    } catch (error) {
      throw atLine(error, node.lineno);
    }
  });
  return (scope) => {
    let text = "";
    for (const { line, render } of parts) {
      try {
        spend(1);
        text = append(text, render(scope));
      } catch (error) {
        throw atLine(error, line);
      }
    }
    return text;
  };
}

function compile(node: Statement): Render {
  switch (node.typename) {
    case "Output": {
      const [child] = node.children;
      if (child.typename === "TemplateData") {
        const text = String(child.value);
        return () => text;
      }
      const value = compileExpression(child);
      return (scope) => toText(value(scope));
    }
    case "If": {
      const cond = compileExpression(node.cond);
      const body = compileBlock(node.body.children);
      const rest = node.else_ ?? { children: [] };
      const otherwise = compileBlock("cond" in rest ? [rest] : (rest as Loop["body"]).children);
      return (scope) => (isTrue(cond(scope)) ? body(scope) : otherwise(scope));
    }
    case "With": {
      const body = compileBlock(node.body.children);
      return (scope) => body(new Scope(scope));
    }
    case "For":
      return compileLoop(node);
    case "Set":
      return compileAssignment(node);
    case "Macro":
      return compileMacro(node);
  }
}

function bind(scope: Scope, names: string[], value: Value): Scope {
  const values = names.length === 1 ? [value] : value;
  if (
    !Array.isArray(values) ||
    values.length !== names.length ||
    new Set(names).size < names.length
  )
    return expected(`a list of ${names.length} items, one for each name`, value);
  spend(names.length);
  for (const [at, name] of names.entries()) scope.set(name, values[at] ?? null);
  return scope;
}

function compileAssignment(node: Assignment): Render {
  const value = compileExpression(node.value === null ? node.body : node.value);
  const [first] = node.targets;
  if (first?.typename === "LookupVal" && node.targets.length === 1) {
    const [owner, key] = [compileExpression(first.target), compileExpression(first.val)];
    return (scope) => {
      const target = owner(scope);
      const set = (target instanceof Opaque && target.set) || expected("a namespace()", target);
      set(asString(key(scope)), value(scope));
      return "";
    };
  }
  const names = node.targets.map(nameOf);
  return (scope) => {
    bind(scope, names, value(scope));
    return "";
  };
}

function loopField(items: Value[], at: number, key: string): Value | undefined {
  if (key === "index") return at + 1;
  if (key === "index0") return at;
  if (key === "first") return at === 0;
  if (key === "previtem") return items[at - 1];
  if (key === "nextitem") return items[at + 1];
  if (key === "cycle") return callable((args) => args[at % args.length] ?? expected("text", null));
  if (streamed.has(items)) fail(USE_LIST);
  if (key === "last") return at === items.length - 1;
  if (key === "length") return items.length;
  if (key === "revindex") return items.length - at;
  if (key === "revindex0") return items.length - at - 1;
  return fail(`loop.${key} is not supported`);
}

function compileLoop({ names, ...node }: Loop): Render {
  const source = compileExpression(node.items);
  const cond = node.cond && compileExpression(node.cond);
  const body = compileBlock(node.body.children);
  const otherwise = compileBlock(node.else_?.children ?? []);
  return (scope) => {
    const value = source(scope);
    const all = itemsOf(value);
    if (typeof value === "string") streamed.add(all);
    const passes = (item: Value) => isTrue(cond?.(bind(new Scope(scope), names, item)));
    const items = cond ? all.filter(passes) : all;
    let text = "";
    // Versions of minijinja disagree on whether an iteration sees what an earlier one set.
    const earlier = new Set<string>();
    const guard = (name: string) => {
      if (earlier.has(name)) fail(`"${name}" was set in an earlier turn. Keep it in a namespace()`);
    };
    for (const [at, item] of items.entries()) {
      const turn = new Scope(scope, guard);
      turn.set("loop", new Opaque((key) => loopField(items, at, key)));
      text = append(text, body(bind(turn, names, item)));
      for (const name of turn.names()) earlier.add(name);
    }
    return items.length > 0 ? text : otherwise(scope);
  };
}

function compileMacro(node: Macro): Render {
  const macro = nameOf(node.name);
  const [plain, pairs] = splitArguments(node.args);
  const parameters = [
    ...plain.map((key) => ({ name: nameOf(key), fallback: undefined })),
    ...pairs.map(({ key, value }) => ({ name: nameOf(key), fallback: compileExpression(value) })),
  ];
  const body = compileBlock(node.body.children);
  const uncaptured = uncapturedNames(node);
  return (outer) => {
    const guard = (name: string) => {
      if (uncaptured.has(name) && outer.has(name))
        fail(`Pass "${name}" to ${macro}() as an argument`);
    };
    const call: Opaque["call"] = (args, keywords) => {
      const scope = new Scope(outer, guard);
      let used = 0;
      spend(parameters.length);
      // Last parameter first, as in minijinja, so a default cannot use an earlier parameter.
      for (const [at, { name, fallback }] of [...parameters.entries()].reverse()) {
        let value = at < args.length ? args[at] : keywords.get(name);
        if (value !== undefined) used++;
        if (fallback && (value === undefined || value instanceof Missing)) value = fallback(scope);
        scope.set(name, value === undefined ? new Missing(`"${name}"`) : value);
      }
      if (used < args.length + keywords.size) fail(`${macro}() does not take these arguments`);
      return nested(() => body(scope));
    };
    outer.set(macro, callable(call));
    return "";
  };
}
