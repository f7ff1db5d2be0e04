import { posix } from "node:path";
import {
  forEachChild,
  type HereDoc,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word as WordNode,
  type WordPart,
} from "unbash";
import type { Input } from "../programs/program.js";
import { isKnown, leastTrust, Trust, trustOf, unknown, type Word } from "../words.js";
import { evaluateArithmetic } from "./arithmetic.js";
import { expandBraces } from "./expand-braces.js";
import { Fields } from "./fields.js";
import { type Context, deeper, type Line, type Outcome } from "./line.js";
import { setVariable } from "./set-variable.js";

/** Walks the script of a substitution. */
export type WalkScript = (script: ParsedScript, context: Context) => Outcome;

const TILDE = /^(\w+=)?~([\w.+-]*)(?=\/|$)/;

/** Expands the words of one command, and walks the commands inside them. */
export class Expander {
  /** No glob or `$HOME` has been replaced: the words say what the line says. */
  literal = true;
  /** The most known values that any variable seen so far may hold. */
  choices = 0;
  /** While guessing, which of its values each variable stands for. */
  choice: number | undefined;
  #inArithmetic = false;
  #outputs: Map<SyntaxNode, Input> | undefined;

  constructor(
    readonly line: Line,
    public context: Context,
    readonly source: string,
    readonly walkScript: WalkScript,
  ) {}

  /** The arguments that a word becomes. */
  words(word: WordNode): Word[] {
    if (!word.parts && !word.text.includes("~")) return [word.value];
    if (!word.parts?.some(({ type }) => type === "BraceExpansion")) return this.#expand(word, true);
    const alternatives = expandBraces(word);
    if (!alternatives) {
      this.#expand(word, true);
      return [
        unknown(/^[\w./]*\{\d+\.\.\d+\}[\w./]*$/.test(word.text) ? Trust.plain : Trust.wild, true),
      ];
    }
    const outer = this.context;
    const words = alternatives.flatMap(({ word, script }) => {
      this.line.spend(script.length);
      this.context = { ...outer, script };
      return this.#expand(word, true);
    });
    this.context = outer;
    return words;
  }

  /** The one string that a word becomes where nothing splits, as in an assignment. */
  text(word: WordNode): Word {
    return !word.parts && !word.text.includes("~")
      ? word.value
      : (this.#expand(word, false)[0] ?? "");
  }

  hereDoc({ body, delimiter, operator }: HereDoc): Word {
    let text = body.text;
    if (body.parts) text = this.#joined(body.parts);
    else if (!delimiter?.quoted) text = text.replace(/\\([\\$`])|\\\n/g, "$1");
    return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
  }

  /** Walks anything that bash evaluates as arithmetic. */
  arithmetic(node: SyntaxNode | undefined): void {
    if (!node) return;
    if (node.type === "ArithmeticCommandExpansion") {
      this.#evaluate(unknown(this.#substitute(node, node.script).trust));
    } else if (node.type === "Word" || node.type === "ArithmeticWord") {
      const outer = this.#inArithmetic;
      this.#inArithmetic = true;
      this.#evaluate(
        node.parts
          ? this.#joined(node.parts)
          : node.value.replace(/^\$(\w+)$/, "$1").replace(/^\$[?$#!]$/, "0"),
      );
      this.#inArithmetic = outer;
    } else {
      forEachChild(node, (child) => this.arithmetic(child));
    }
  }

  /** Walks the subscript of an array. */
  subscript(name: string, index: WordNode | undefined): void {
    if (!index || /^[@*]$/.test(index.text)) return;
    if (this.line.knowledge.variables.associative.has(name)) this.text(index);
    else this.arithmetic(index);
  }

  #evaluate(text: Word): void {
    evaluateArithmetic(this.line, text, this.source, this.context);
  }

  #joined(parts: readonly WordPart[]): Word {
    const fields = new Fields(this.line, this.context.cwd, false);
    for (const part of parts) this.#addPart(part, fields, true);
    fields.end();
    return fields.words[0] ?? "";
  }

  #expand(word: WordNode, splits: boolean): Word[] {
    const fields = new Fields(this.line, this.context.cwd, splits);
    const tilde = TILDE.exec(word.text);
    const [first, ...rest] = word.parts ?? [
      { ...word, type: "Literal", value: word.value, text: word.text },
    ];
    if (tilde && first?.type === "Literal") {
      fields.addText(
        (tilde[1] ?? "") + this.#home(tilde[2] ?? "") + first.value.slice(tilde[0].length),
      );
    } else if (first) {
      this.#addPart(first, fields, false);
    }
    for (const part of rest) this.#addPart(part, fields, false);
    fields.end();
    this.literal &&= !fields.globbed;
    return fields.words;
  }

  #home(user: string): Word {
    const { project, variables } = this.line.knowledge;
    if (user === "+") return variables.isAssigned("PWD") ? unknown(Trust.wild) : this.context.cwd;
    if (user === "-" || variables.isAssigned("HOME")) return unknown(Trust.wild);
    return user === "" || user === posix.basename(project.home)
      ? project.home
      : unknown(Trust.plain);
  }

  #addPart(part: WordPart, fields: Fields, quoted: boolean): void {
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
        return fields.addText(part.value);
      case "AnsiCQuoted":
        // bash ends the text at a NUL. The other low controls would pass for markers.
        // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
        return fields.addText(part.value.replace(/\0.*/s, "").replace(/[\x01-\x08]/g, "\ufffd"));
      case "DoubleQuoted":
      case "LocaleString":
        fields.addText("");
        for (const child of part.parts) this.#addPart(child, fields, true);
        return;
      case "Glob":
        if (!part.parts || part.parts.every(({ type }) => type === "Literal"))
          return fields.addGlob(part.value, part.text);
        // What is quoted or expanded inside brackets may close them, or be any words.
        return fields.addText(
          /[$`]/.test(part.text)
            ? this.#anyWords(part.parts)
            : this.#looseBracket(part.parts, fields),
        );
      case "ExtendedGlob":
        this.#joined(part.parts ?? []);
        this.line.looseGlobs = true;
        return fields.addGlob(part.text, "*");
      case "BraceExpansion":
        return fields.addText(part.parts ? `{${this.#joined(part.parts)}}` : part.text);
      case "SimpleExpansion":
        return this.#addVariable(part.text.slice(1), fields, quoted && part.text !== "$@");
      case "ParameterExpansion":
        return this.#addParameter(
          part,
          fields,
          quoted && !/^\$\{!?(?:\w*@|\w+\[@\])/.test(part.text),
        );
      case "ArithmeticExpansion":
        this.arithmetic(part.expression);
        return fields.addUnknown(Trust.number, quoted);
      case "ProcessSubstitution":
        this.#substitute(part, part.script);
        return fields.addText("/dev/fd/63");
      case "CommandExpansion": {
        const text = this.#literalText(part.script);
        if (text !== undefined) return fields.addValue(text, quoted);
        const { trust, echoed } = this.#substitute(part, part.script);
        if (echoed !== undefined) this.choices ||= 1;
        if (echoed !== undefined && this.choice !== undefined)
          return fields.addValue(echoed, quoted);
        return fields.addUnknown(trust, quoted);
      }
    }
  }

  #anyWords(parts: readonly WordPart[]): Word {
    this.#joined(parts);
    return unknown(Trust.wild, true);
  }

  #looseBracket(parts: readonly WordPart[], fields: Fields): Word {
    fields.addGlob(`[${this.#joined(parts)}]`, "?");
    return "";
  }

  #addVariable(name: string, fields: Fields, quoted: boolean): void {
    const { variables, project } = this.line.knowledge;
    const assigned = variables.isAssigned(name);
    if (this.#inArithmetic && !assigned) return fields.addUnknown(Trust.number, quoted);
    if (!assigned && (name === "HOME" || name === "PWD") && !variables.isAssigned("IFS")) {
      this.literal = false;
      const folder = name === "HOME" ? project.home : this.context.cwd;
      return isKnown(folder)
        ? fields.addValue(folder, quoted)
        : fields.addUnknown(Trust.plain, quoted);
    }
    const values = variables.valuesOf(name);
    this.choices = Math.max(this.choices, values.length);
    const guess = this.choice === undefined ? undefined : values[this.choice % values.length];
    if (guess !== undefined) return fields.addValue(guess, quoted);
    // With another separator, any text can split into options.
    const trust = variables.trustOf(name);
    const resplit =
      !quoted && fields.splits && trust !== Trust.number && variables.isAssigned("IFS");
    fields.addUnknown(resplit ? Trust.wild : trust, quoted);
  }

  #addParameter(
    { parameter, prefix, index, operation, text }: ParameterExpansionPart,
    fields: Fields,
    quoted: boolean,
  ): void {
    if (!prefix && !index && !operation) return this.#addVariable(parameter, fields, quoted);
    const { line, source, context } = this;
    const { variables } = line.knowledge;
    this.subscript(parameter, index);
    let trust: Trust = prefix === "#" ? Trust.number : variables.trustOf(parameter);
    if (this.#inArithmetic && !variables.isAssigned(parameter)) trust = Trust.number;
    const listsNames = operation?.type === "Names" || /^[@*]$/.test(index?.text ?? "");
    const hidesCode =
      operation?.type === "Unknown" ||
      (operation?.type === "Transform" && operation.operand.value === "P");
    if (hidesCode || (prefix === "!" && !listsNames))
      line.addUnknown(`code that ${text} may expand`, source, context);
    if (prefix === "!")
      trust = variables.associative.has(parameter) || !index ? Trust.wild : Trust.number;

    if (operation?.type === "Default") {
      const fallback = this.#operand(operation.operand, quoted);
      if (operation.operator.endsWith("="))
        setVariable(line, parameter, [fallback], source, context);
      this.choices ||= 1;
      if (this.choice !== undefined && !operation.operator.endsWith("?"))
        return fields.addValue(fallback, quoted);
      if (!operation.operator.endsWith("?")) trust = leastTrust(trust, trustOf(fallback));
    } else if (operation?.type === "Slice") {
      this.arithmetic(operation.offset);
      this.arithmetic(operation.length);
      if (trust !== Trust.number && operation.offset.text !== "0") trust = Trust.wild;
    } else if (operation) {
      forEachChild(operation, (child) => child.type === "Word" && this.#operand(child, quoted));
      // Cutting the end off, or changing case, cannot bring a dash to the front.
      const keepsStart =
        operation.type === "CaseModification" ||
        (operation.type === "Remove" && operation.operator.startsWith("%"));
      if (!keepsStart) trust = Trust.wild;
    }
    fields.addUnknown(trust, quoted);
  }

  /** Inside double quotes, single quotes in `${x:-'…'}` are plain characters and hide nothing. */
  #operand(word: WordNode, quoted: boolean): Word {
    if (
      quoted &&
      word.parts?.some(({ type, text }) => /Single|AnsiC/.test(type) && /\$[({[]|`/.test(text))
    ) {
      this.line.addUnknown(`code inside ${word.text}`, this.source, this.context);
    }
    return this.text(word);
  }

  #substitute(node: SyntaxNode, script: ParsedScript | undefined): Input {
    this.#outputs ??= new Map();
    let output = this.#outputs.get(node);
    if (!output) {
      if (!script) throw new Error("a substitution does not parse");
      const input =
        node.type === "ProcessSubstitution" && node.operator === ">"
          ? { trust: Trust.wild }
          : this.context.input;
      const outcome = this.walkScript(script, deeper(this.context, { input }));
      // `${ …; }` runs in the shell itself.
      const moves = [...outcome.ok, ...outcome.failed].some((cwd) => cwd !== this.context.cwd);
      if (moves && "text" in node && node.text.startsWith("${"))
        throw new Error("it changes folder inside ${ …; }");
      output = outcome.output;
      this.#outputs.set(node, output);
    }
    return output;
  }

  /** The text of `$(cat <<'X' … X)`, which is how agents write a long message. */
  #literalText(script: ParsedScript | undefined): Word | undefined {
    const [statement, another] = script?.commands ?? [];
    const command = statement?.command;
    if (
      another ||
      script?.errors?.length ||
      command?.type !== "Command" ||
      command.name?.text !== "cat"
    )
      return undefined;
    const [only, more] = command.suffix;
    if (only?.type !== "HereDoc" || only.descriptor || more || command.prefix.length > 0)
      return undefined;
    if (only.body.parts || this.line.functions.has("cat")) return undefined;
    const text = this.hereDoc(only);
    let end = text.length;
    while (text[end - 1] === "\n") end--;
    return text.slice(0, end);
  }
}
