// The part of nunjucks's internal parser that we use. It is why the version is pinned.
declare module "nunjucks/src/parser.js" {
  type Token = import("./tokenize.js").Token;
  type Expression = import("./tree.js").Expression;
  type Statement = import("./tree.js").Statement;
  type Block = import("./tree.js").Block;
  type Arguments = import("./tree.js").Arguments;

  class Parser {
    constructor(tokens: {
      nextToken(): Token | null;
      tags: { VARIABLE_START: string; VARIABLE_END: string };
    });
    breakOnBlocks: string[] | null;
    error(message: string): Error;
    nextToken(): Token;
    peekToken(): Token;
    skip(type: string): boolean;
    expect(type: string): Token;
    skipValue(type: string, value: string): boolean;
    skipSymbol(name: string): boolean;
    advanceAfterBlockEnd(name?: string): void;
    parseAsRoot(): Block;
    parseUntilBlocks(...names: string[]): Block;
    parseStatement(): Statement | null;
    parseSignature(): Arguments;
    parseExpression(): Expression;
    parseOr(): Expression;
    parseIn(): Expression;
    parseUnary(): Expression;
    parsePrimary(bare?: boolean): Expression;
    parseFilter(node: Expression): Expression;
    parsePostfix(node: Expression): Expression;
  }
  const nunjucks: { Parser: typeof Parser };
  export default nunjucks;
}
