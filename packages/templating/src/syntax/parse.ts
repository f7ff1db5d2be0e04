/// <reference path="./nunjucks.d.ts" />
import nunjucks from "nunjucks/src/parser.js";
import { atLine, fail, TemplateError } from "../template-error.js";
import { tokenize } from "./tokenize.js";
import type { Arguments, Block, Expression, Statement } from "./tree.js";

/** From the loosest to the tightest. All bind to the left. */
const PRECEDENCE = [["+", "-"], ["~"], ["*", "/", "//", "%"], ["**"]];
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">=", "in", "not"];
const KEYWORDS = ["and", "or", "else", "is", "if", "in", "not"];
const NUNJUCKS_TAGS = ["if", "set", "macro", "filter"];
const NO_ARGUMENTS: Arguments = { children: [] };

/** nunjucks's parser, changed to follow minijinja's grammar where the two differ. */
class Parser extends nunjucks.Parser {
  override error(message: string): Error {
    return new TemplateError(`Syntax error: ${message.replace(/^parse\w+: /, "")}`);
  }

  override parseStatement(): Statement | null {
    const { value: tag, lineno } = this.peekToken();
    if (this.skipSymbol("for")) return this.parseLoop(lineno);
    if (this.skipSymbol("with")) return this.parseWith(lineno);
    const known = NUNJUCKS_TAGS.includes(tag) || this.breakOnBlocks?.includes(tag);
    if (known && tag !== "elseif") return super.parseStatement();
    return fail(`{% ${tag} %} is misplaced or not supported`, lineno);
  }

  override parseUntilBlocks(...names: string[]): Block {
    const line = this.peekToken()?.lineno;
    const block = super.parseUntilBlocks(...names);
    return this.peekToken() ? block : fail(`{% ${names.at(-1)} %} is missing`, line);
  }

  private parseLoop(lineno: number): Statement {
    const names: string[] = [];
    do names.push(this.expect("symbol").value);
    while (this.skip("comma"));
    if (!this.skipSymbol("in")) fail('Syntax error: expected "in"');
    const items = this.parseOr();
    const cond = this.skipSymbol("if") ? this.parseExpression() : undefined;
    this.advanceAfterBlockEnd("for");
    const body = this.parseUntilBlocks("else", "endfor");
    const else_ = this.skipSymbol("else") ? this.parseBody("else", "endfor") : undefined;
    if (!else_) this.advanceAfterBlockEnd();
    return { typename: "For", lineno, names, items, cond, body, else_ };
  }

  private parseWith(lineno: number): Statement {
    const sets: Statement[] = [];
    while (this.peekToken().type !== "block-end") {
      if (sets.length > 0) this.expect("comma");
      const target = { typename: "Symbol", lineno, value: this.expect("symbol").value } as const;
      if (!this.skipValue("operator", "=")) fail('Syntax error: expected "="');
      sets.push({ typename: "Set", lineno, targets: [target], value: this.parseExpression() });
    }
    const { children } = this.parseBody("with", "endwith");
    return { typename: "With", lineno, body: { children: [...sets, ...children] } };
  }

  private parseBody(tag: string, endTag: string): Block {
    this.advanceAfterBlockEnd(tag);
    const body = this.parseUntilBlocks(endTag);
    this.advanceAfterBlockEnd();
    return body;
  }

  override parseExpression(): Expression {
    let body = this.parseOr();
    while (this.skipSymbol("if")) {
      const cond = this.parseOr();
      const else_ = this.skipSymbol("else") ? this.parseExpression() : undefined;
      body = { typename: "InlineIf", lineno: body.lineno, cond, body, else_ };
    }
    return body;
  }

  private sees(operators: readonly string[]): boolean {
    const { type, value } = this.peekToken();
    return type !== "string" && operators.includes(value);
  }

  override parseIn(): Expression {
    const left = this.parseBinary(0);
    if (!this.sees(COMPARISONS)) return left;
    const negated = this.skipSymbol("not");
    if (negated && !this.sees(["in"])) fail('Syntax error: expected "in" after "not"');
    const { value: operator, lineno } = this.nextToken();
    const right = this.parseBinary(0);
    if (this.sees(COMPARISONS)) fail('Chained comparisons are not supported. Join them with "and"');
    const target: Expression = { typename: "Binary", lineno, operator, left, right };
    return negated ? { typename: "Not", lineno, target } : target;
  }

  private parseBinary(level: number): Expression {
    const operators = PRECEDENCE[level];
    if (!operators) return this.parseUnary();
    let left = this.parseBinary(level + 1);
    while (this.sees(operators)) {
      const { value: operator, lineno } = this.nextToken();
      left = { typename: "Binary", lineno, operator, left, right: this.parseBinary(level + 1) };
    }
    return left;
  }

  override parsePrimary(bare?: boolean): Expression {
    const { type, value, lineno } = this.peekToken();
    if (this.skip("float")) return { typename: "Float", lineno, value: Number(value) };
    if (!/^(?:string|int|boolean|none|symbol|left-)/.test(type)) {
      fail(`Syntax error: expected a value before ${value}`, lineno);
    }
    return super.parsePrimary(bare);
  }

  /** Tests bind as tightly as filters. */
  override parseFilter(start: Expression): Expression {
    let node = start;
    while (this.sees(["|", "is"])) {
      const typename = this.nextToken().value === "is" ? "Test" : "Filter";
      const negated = typename === "Test" && this.skipSymbol("not");
      const name = this.skip("none") ? { value: "none" } : this.nextToken();
      let args = NO_ARGUMENTS;
      if (this.sees(["("])) args = this.parseSignature();
      else if (typename === "Test" && this.seesOperand())
        args = { children: [this.parsePrimary()] };
      node = { typename, lineno: node.lineno, name, args: { children: [node, ...args.children] } };
      if (negated) node = { typename: "Not", lineno: node.lineno, target: node };
    }
    return node;
  }

  private seesOperand(): boolean {
    const operand = /^(?:string|int|float|boolean|none|symbol|left-)/;
    return operand.test(this.peekToken().type) && !this.sees(KEYWORDS);
  }

  override parsePostfix(start: Expression): Expression {
    let target = start;
    while (this.sees(["(", "[", "."])) {
      const { lineno } = target;
      if (this.sees(["("])) {
        target = { typename: "FunCall", lineno, name: target, args: this.parseSignature() };
      } else if (this.nextToken().value === "[") {
        target = this.parseSubscript(target);
      } else {
        const val = { typename: "Literal", lineno, value: this.expect("symbol").value } as const;
        target = { typename: "LookupVal", lineno, target, val };
      }
    }
    return target;
  }

  private parseSubscript(target: Expression): Expression {
    const { lineno } = target;
    const bounds: (Expression | undefined)[] = [];
    do bounds.push(this.sees([":", "]"]) ? undefined : this.parseExpression());
    while (bounds.length < 3 && this.skip("colon"));
    this.expect("right-bracket");
    if (bounds.length > 1) return { typename: "Slice", lineno, target, bounds };
    const val = bounds[0] ?? fail("Syntax error: [] needs an index");
    return { typename: "LookupVal", lineno, target, val };
  }
}

/** Parses a template. Throws a `TemplateError` that has a line. */
export function parse(source: string): Block {
  const tokens = tokenize(source);
  let next = 0;
  const nextToken = () => tokens[next++] ?? null;
  try {
    return new Parser({
      nextToken,
      tags: { VARIABLE_START: "{{", VARIABLE_END: "}}" },
    }).parseAsRoot();
  } catch (error) {
    const line = (tokens[next - 1] ?? tokens.at(-1))?.lineno ?? 1;
    // On some malformed input, nunjucks throws an internal error instead of a syntax error.
    throw atLine(error instanceof TypeError ? new TemplateError("Syntax error") : error, line);
  }
}
