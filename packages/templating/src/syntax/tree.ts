/** The tree that the parser builds. Names are those of nunjucks, where it has the node. */
type Node<Name extends string, Fields> = { typename: Name; lineno: number } & Fields;

export type Pair = { key: Expression; value: Expression };
export type Block = { children: Statement[] };
export type Arguments = { children: (Expression | Node<"KeywordArgs", { children: Pair[] }>)[] };

export type Expression =
  | Node<"Literal" | "TemplateData", { value: string | number | boolean | null }>
  | Node<"Float", { value: number }>
  | Node<"Symbol", { value: string }>
  | Node<"Group" | "Array", { children: Expression[] }>
  | Node<"Dict", { children: Pair[] }>
  | Node<"LookupVal", { target: Expression; val: Expression }>
  | Node<"Slice", { target: Expression; bounds: (Expression | undefined)[] }>
  | Node<"Not" | "Neg", { target: Expression }>
  | Node<"And" | "Or", { left: Expression; right: Expression }>
  | Node<"Binary", { operator: string; left: Expression; right: Expression }>
  | Node<"InlineIf", { cond: Expression; body: Expression; else_?: Expression }>
  | Node<"FunCall", { name: Expression; args: Arguments }>
  | Node<"Filter" | "Test", { name: { value: string }; args: Arguments }>
  | Node<"Capture", { body: Block }>;

export type Loop = Node<
  "For",
  { names: string[]; items: Expression; cond?: Expression; body: Block; else_?: Block }
>;
export type Macro = Node<"Macro", { name: Expression; args: Arguments; body: Block }>;
export type Assignment = Node<
  "Set",
  { targets: Expression[] } & ({ value: Expression } | { value: null; body: Expression })
>;

export type Statement =
  | Node<"Output", { children: [Expression] }>
  | Node<"If", { cond: Expression; body: Block; else_: Block | Statement | null }>
  | Node<"With", { body: Block }>
  | Loop
  | Macro
  | Assignment;
