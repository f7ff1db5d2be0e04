import type { AndOr, Command, If, ParsedScript, Pipeline, Statement, SyntaxNode } from "unbash";
import { Trust, unknown, type Word } from "../words.js";
import { ChainAssignments, enterLoop, fewer, ScriptAssignments } from "./assignments.js";
import { declaredAssociative } from "./associative-arrays.js";
import { assignedBy } from "./branch-assignments.js";
import { Expander } from "./expander.js";
import {
  ANY_OUTPUT,
  type AnalysisState,
  type Context,
  changed,
  deeper,
  Line,
  type Outcome,
  shared,
  stay,
  UNKNOWN_FOLDER,
} from "./line.js";
import { after, concatenated, NO_OUTPUT, orElse, union } from "./outcomes.js";
import { parseScript } from "./parse-script.js";
import { applyRedirects } from "./redirects.js";
import { setVariable } from "./set-variable.js";
import { walkCommand } from "./simple-command.js";
import { checkFunction } from "./zsh/builtins.js";
import { checkPipeline } from "./zsh/commands.js";

/** Follows a line's control flow. Every branch is walked, in every folder that the shell may be in. */
export class Walker {
  readonly line: Line;
  readonly #calling = new Set<SyntaxNode>();

  constructor(state: AnalysisState) {
    this.line = new Line(state, (text, context) => {
      this.line.spend(text.length);
      this.line.effects.texts.push(text);
      const inner = text === context.script ? context : changed(context, { script: text });
      return this.#script(parseScript(text), inner);
    });
  }

  readonly #script = (script: ParsedScript, context: Context): Outcome => {
    const [error] = script.errors ?? [];
    if (error) throw new SyntaxError(`it does not parse (${error.message})`);
    const inner =
      script.source === undefined ? context : changed(context, { script: script.source });
    return this.#sequence(script.commands, inner, true);
  };

  #sequence(statements: readonly Statement[], start: Context, isScript = false): Outcome {
    let context = start;
    const { associative, followsValues } = this.line.state.variables;
    const lines = isScript && followsValues ? new ScriptAssignments(start) : undefined;
    let outcome = stay(context, NO_OUTPUT);
    const declared: string[] = [];
    for (let at = 0; at < statements.length; at++) {
      const statement = statements[at] as Statement;
      const { command, background } = statement;
      const folders = after(outcome);
      const next = this.#from(folders, command, context);
      const output = concatenated(outcome.output, next.output);
      outcome = background
        ? { ok: folders, failed: folders, output }
        : { ok: next.ok, failed: next.failed, output };
      if (command.type === "Function" && context.depth === 0 && !background) {
        for (const definition of this.line.functions.get(command.name.value) ?? [])
          definition.certain = true;
      }
      const following = statements[at + 1];
      if (following && followsValues) {
        const before = context.assigned;
        const now = background
          ? before
          : assignedBy(command, next, this.line, context, this.#calling.size > 0);
        const assigned = lines ? lines.step(statement, following, before, now) : now;
        if (assigned !== before) context = changed(context, { assigned });
      }
      if (background) continue;
      for (const name of declaredAssociative(command, this.line, this.#calling.size > 0)) {
        associative.add(name);
        declared.push(name);
      }
    }
    for (const name of declared) associative.delete(name);
    return outcome;
  }

  /** Walks a node from each of these folders. Code that cannot be reached is judged all the same. */
  #from(folders: readonly Word[], node: SyntaxNode, context: Context): Outcome {
    if (folders.length === 0) return { ...this.#walk(node, context), ok: [], failed: [] };
    let merged: Outcome | undefined;
    for (const cwd of folders) {
      const next = this.#walk(node, cwd === context.cwd ? context : changed(context, { cwd }));
      merged = merged
        ? {
            ok: union(merged.ok, next.ok),
            failed: union(merged.failed, next.failed),
            output: concatenated(merged.output, next.output),
            assigned: fewer(merged.assigned, next.assigned),
          }
        : next;
    }
    return merged as Outcome;
  }

  #walk(node: SyntaxNode, context: Context): Outcome {
    this.line.spend(1);
    switch (node.type) {
      case "Command":
        return this.#command(node, context);
      case "AndOr":
        return this.#andOr(node, context);
      case "Pipeline":
        return this.#pipeline(node, context);
      case "CompoundList":
        return this.#sequence(node.commands, deeper(context));
      case "BraceGroup":
        return this.#walk(node.body, context);
      case "Subshell":
        return stay(context, this.#walk(node.body, context).output);
      case "Coproc":
        if (node.name)
          setVariable(this.line, node.name.value, [unknown(Trust.number)], node.name.text, context);
        this.#walk(node.body, changed(context, { input: ANY_OUTPUT }));
        return stay(context);
      case "If":
        return this.#if(node, context);
      case "Redirected": {
        const expander = this.#expander(node, context);
        const { input, mayFail } = applyRedirects(node.redirects, expander, context);
        const { ok, failed } = this.#walk(node.command, changed(context, { input: shared(input) }));
        return {
          ok,
          failed: mayFail ? union(failed, [context.cwd]) : failed,
          output: ANY_OUTPUT,
        };
      }
      case "Function": {
        checkFunction(this.line, node.name.value, context);
        const definitions = this.line.functions.get(node.name.value) ?? [];
        if (!definitions.some((known) => known.node === node))
          definitions.push({ node, script: context.script, certain: false });
        this.line.functions.set(node.name.value, definitions);
        // Something other than a plain call may run it, such as a trap.
        this.#call(node, deeper(context, { input: ANY_OUTPUT }));
        if (node.name.value === "command_not_found_handle")
          this.line.deferred.push((cwd) => this.#call(node, deeper(context, { cwd })));
        return stay(context, NO_OUTPUT);
      }
      case "While":
        return this.#repeat([node.clause, node.body], context);
      case "For":
      case "Select":
        return this.#repeat([node.body], enterLoop(node, this.#expander(node, context)));
      case "ArithmeticFor":
        for (const part of [node.initialize, node.test, node.update])
          this.#expander(node, context).arithmetic(part);
        return this.#repeat([node.body], context);
      case "Case": {
        const expander = this.#expander(node, context);
        for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)])
          expander.text(word);
        let folders: readonly Word[] = [context.cwd];
        for (const { body } of node.items)
          folders = union(folders, after(this.#from(folders, body, context)));
        return { ok: folders, failed: folders, output: ANY_OUTPUT };
      }
      case "ArithmeticCommand":
        this.#expander(node, context).arithmetic(node.expression);
        return stay(context, NO_OUTPUT);
      case "TestCommand":
        this.#expander(node, context).test(node.expression);
        return stay(context, NO_OUTPUT);
      default:
        throw new Error(`it uses syntax that is not supported (${node.type})`);
    }
  }

  #expander({ pos, end }: SyntaxNode, context: Context): Expander {
    return new Expander(this.line, context, context.script.slice(pos, end), this.#script);
  }

  #command(node: Command, context: Context): Outcome {
    const { commands } = this.line.effects;
    const first = commands.length;
    const outcome = walkCommand(this.line, node, context, this.#script);
    const { functions } = this.line;
    if (functions.size === 0) return outcome;
    const definitions = outcome.names.flatMap((name) => functions.get(name) ?? []);
    if (definitions.length === 0) return outcome;

    // A script that another shell runs does not have this one's functions.
    for (const call of context.runner ? [] : commands.slice(first)) {
      const [name = ""] = call.words;
      const isPlain = !call.runner && call.variables.length === 0 && outcome.names.includes(name);
      if (isPlain && functions.get(name)?.some(({ certain }) => certain)) call.glue = true;
    }
    const start = this.line.visited.length;
    for (const { node: definition, script } of definitions)
      this.#call(definition, deeper(context, { script, input: ANY_OUTPUT }));
    // `return` may leave it from any folder that it has been in.
    const folders = union(union(after(outcome), [context.cwd]), this.line.visited.slice(start));
    return { ok: folders, failed: folders, output: ANY_OUTPUT };
  }

  #call(definition: Extract<SyntaxNode, { type: "Function" }>, context: Context): void {
    if (this.#calling.has(definition)) {
      if (this.line.visited.length > 1)
        throw new Error("it changes folder in a function that calls itself");
      return;
    }
    // Nested calls multiply, so a short line that nests deeply reaches the limit early.
    this.line.spend(8 * this.#calling.size);
    this.#calling.add(definition);
    this.line.repeating++;
    this.#walk(definition.body, context);
    this.line.repeating--;
    this.#calling.delete(definition);
  }

  #andOr(node: AndOr, context: Context): Outcome {
    this.line.effects.texts.push(context.script.slice(node.pos, node.end));
    let outcome: Outcome = { ok: [context.cwd], failed: [], output: NO_OUTPUT };
    const chain = new ChainAssignments(this.line, context, this.#calling.size > 0);
    node.commands.forEach((command, at) => {
      const onFailure = node.operators[at - 1] === "||";
      const folders = onFailure ? outcome.failed : outcome.ok;
      const next = this.#from(folders, command, chain.before(onFailure));
      outcome = {
        assigned: chain.after(command, next),
        ok: onFailure ? union(outcome.ok, next.ok) : next.ok,
        failed: onFailure ? next.failed : union(outcome.failed, next.failed),
        output: (onFailure ? orElse : concatenated)(outcome.output, next.output),
      };
    });
    return outcome;
  }

  #pipeline(node: Pipeline, context: Context): Outcome {
    if (context.zsh) checkPipeline(this.line, node, context);
    const sources = node.commands.map(({ pos, end }) => context.script.slice(pos, end));
    let outcome = stay(context);
    let { input } = context;
    node.commands.forEach((command, at) => {
      outcome = this.#walk(
        command,
        input === context.input ? context : changed(context, { input }),
      );
      input = node.operators[at] === "|&" ? ANY_OUTPUT : shared(outcome.output);
      if (input?.numbered)
        input = { ...input, numbered: { ...input.numbered, depth: context.depth } };
    });
    if (node.commands.length > 1) {
      this.line.effects.texts.push(context.script.slice(node.pos, node.end), sources.join(" | "));
      // zsh, and bash with `lastpipe`, run the last command in the shell itself.
      const folders = union([context.cwd], after(outcome));
      return { ok: folders, failed: folders, output: outcome.output };
    }
    const negated = node.prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
    return negated ? { ...outcome, ok: outcome.failed, failed: outcome.ok } : outcome;
  }

  #if(node: If, context: Context): Outcome {
    let untaken: readonly Word[] = [context.cwd];
    let folders: readonly Word[] = [];
    for (const branch of [node, ...node.elif]) {
      const clause = this.#from(untaken, branch.clause, context);
      folders = union(folders, after(this.#from(clause.ok, branch.then, context)));
      untaken = clause.failed;
    }
    folders = union(folders, node.else ? after(this.#from(untaken, node.else, context)) : untaken);
    return { ok: folders, failed: folders, output: ANY_OUTPUT };
  }

  /** A loop that changes folder starts its next round, or breaks out, from any that it has been in. */
  #repeat(parts: readonly SyntaxNode[], context: Context): Outcome {
    const round = (start: readonly Word[]): readonly Word[] => {
      const seen = this.line.visited.length;
      const end = parts.reduce((folders, part) => after(this.#from(folders, part, context)), start);
      const jumps = parts.some(({ pos, end }) =>
        /break|continue/.test(context.script.slice(pos, end)),
      );
      return union(union(start, end), jumps ? this.line.visited.slice(seen) : []);
    };
    this.line.repeating++;
    let folders = round([context.cwd]);
    if (folders.length > 1) folders = round(union(folders, [UNKNOWN_FOLDER]));
    this.line.repeating--;
    return { ok: folders, failed: folders, output: ANY_OUTPUT };
  }
}
