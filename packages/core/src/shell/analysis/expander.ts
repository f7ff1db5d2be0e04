import {
  forEachChild,
  type HereDoc,
  type ParsedScript,
  type SyntaxNode,
  type Word as WordNode,
  type WordPart,
} from "unbash";
import type { Input } from "../programs/program.js";
import { Trust, unknown, type Word } from "../words.js";
import { Alternatives } from "./alternatives.js";
import { evaluateArithmetic, evaluateName } from "./arithmetic.js";
import { expandBraces } from "./expand-braces.js";
import { Fields } from "./fields.js";
import { type Context, changed, type Line, type Outcome } from "./line.js";
import { addParameter, addVariable, homeOf } from "./parameters.js";
import { addOutput, substitute } from "./substitutions.js";
import { evaluateInZsh } from "./zsh/builtins.js";
import type { ZshDifference } from "./zsh/difference.js";
import {
  checkLiteral,
  checkPart,
  checkWord,
  LOCALE_STRING,
  mayDifferInZsh,
  modifiersAt,
} from "./zsh/words.js";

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
  /** The words being expanded are evaluated as arithmetic. */
  inArithmetic = false;
  /** The word being expanded names the program. */
  inProgram = false;
  /** The shell may be zsh, and the command has syntax that it may read differently. */
  readonly checksZsh: boolean;
  /** What each substitution prints. */
  outputs: Map<SyntaxNode, Input> | undefined;
  /** The values picked so far, if the command is expanded once for each combination of them. */
  alternatives: Alternatives | undefined;

  constructor(
    readonly line: Line,
    public context: Context,
    readonly source: string,
    readonly walkScript: WalkScript,
    readonly triesAll = false,
  ) {
    this.checksZsh = context.zsh && mayDifferInZsh(source);
  }

  /** See `Line.cannotFollow`. */
  cannotFollow(difference: ZshDifference): void {
    this.line.cannotFollow(difference, this.source, this.context);
  }

  /** See `Line.readsAsZsh`. */
  readsAsZsh(difference: ZshDifference): boolean {
    return this.line.readsAsZsh(difference, this.source, this.context);
  }

  /** One of all the values that a variable or substitution may have, if each gets its turn. */
  pick(key: unknown, values: readonly Word[]): Word | undefined {
    const { line } = this;
    if (this.inArithmetic || !line.state.variables.followsValues || line.isCostly) return undefined;
    // A glob picks the program from whatever files there are by then.
    if (this.inProgram && values.some((text) => /[*?[]/.test(text))) return undefined;
    let [value] = values;
    if (values.length > 1) {
      if (!this.triesAll) return undefined;
      this.alternatives ??= new Alternatives();
      value = this.alternatives.pick(key, values, this.choice);
    }
    line.state.variables.followed = true;
    line.spend((value?.length ?? 0) >> 4);
    return value;
  }

  /** The arguments that a word becomes. */
  words(word: WordNode): Word[] {
    this.#checkText(word);
    if (this.checksZsh) checkWord(this, word);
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
      this.context = changed(outer, { script });
      return this.#expand(word, true);
    });
    this.context = outer;
    return words;
  }

  /** The one string that a word becomes where nothing splits, as in an assignment. */
  text(word: WordNode): Word {
    this.#checkText(word);
    return !word.parts && !word.text.includes("~")
      ? word.value
      : (this.#expand(word, false)[0] ?? "");
  }

  hereDoc({ body, delimiter, operator }: HereDoc): Word {
    let text = body.text;
    if (this.context.zsh && !body.parts && !delimiter?.quoted) checkLiteral(this, text);
    if (body.parts) text = this.#joined(body.parts);
    else if (!delimiter?.quoted) text = text.replace(/\\([\\$`])|\\\n/g, "$1");
    return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
  }

  /** Walks anything that bash evaluates as arithmetic. */
  arithmetic(node: SyntaxNode | undefined): void {
    if (!node) return;
    if (node.type === "ArithmeticCommandExpansion") {
      this.#evaluate(unknown(substitute(this, node, node.script).trust));
    } else if (node.type === "Word" || node.type === "ArithmeticWord") {
      const outer = this.inArithmetic;
      this.inArithmetic = true;
      this.#evaluate(
        node.parts
          ? this.#joined(node.parts)
          : node.value.replace(/^\$(\w+)$/, "$1").replace(/^\$[?$#!]$/, "0"),
      );
      this.inArithmetic = outer;
    } else {
      forEachChild(node, (child) => this.arithmetic(child));
    }
  }

  /** Walks the subscript of an array. */
  subscript(name: string, index: WordNode | undefined): void {
    if (!index || /^[@*]$/.test(index.text)) return;
    this.line.state.variables.noteArray(name);
    if (this.isAssociative(name)) this.text(index);
    else this.arithmetic(index);
  }

  /** Whether an array's subscript is text. Another shell does not have this one's arrays. */
  isAssociative(name: string): boolean {
    return !this.context.runner && this.line.state.variables.associative.has(name);
  }

  /** Walks the inside of `[[ … ]]`. */
  test(node: SyntaxNode): void {
    if (node.type === "Word") {
      this.text(node);
    } else if (node.type === "TestUnary" && node.operator === "-v") {
      evaluateName(this.line, this.text(node.operand), this.source, this.context);
    } else if (node.type === "TestUnary" && node.operator === "-t") {
      evaluateInZsh(this.line, this.text(node.operand), this.source, this.context);
    } else if (node.type === "TestBinary" && /^-(?:eq|ne|lt|le|gt|ge)$/.test(node.operator)) {
      this.arithmetic(node);
    } else {
      forEachChild(node, (child) => this.test(child));
    }
  }

  #checkText({ text, parts }: WordNode): void {
    if (this.checksZsh && !parts) checkLiteral(this, text);
    // The parser ends a variable's name at a continued line, where bash reads on.
    if (text.includes("\n") && /\$(?:\\\n\S|\w+\\\n[\w\\])/.test(text))
      this.line.addUnknown(
        "a variable whose name goes on in the next line",
        this.source,
        this.context,
      );
  }

  #evaluate(text: Word): void {
    evaluateArithmetic(this.line, text, this.source, this.context);
  }

  #joined(parts: readonly WordPart[]): Word {
    const fields = new Fields(this.line, this.context.cwd, false);
    this.#addParts(parts, fields, true);
    fields.end();
    return fields.words[0] ?? "";
  }

  #expand(word: WordNode, splits: boolean): Word[] {
    const fields = new Fields(this.line, this.context.cwd, splits);
    const tilde = word.text.includes("~") ? TILDE.exec(word.text) : null;
    const parts: readonly WordPart[] = word.parts ?? [
      { type: "Literal", pos: word.pos, end: word.end, value: word.value, text: word.text },
    ];
    const hasTilde = tilde && parts[0]?.type === "Literal";
    if (hasTilde) fields.addText((tilde[1] ?? "") + homeOf(this, tilde[2] ?? ""));
    this.#addParts(parts, fields, false, hasTilde ? tilde[0].length : 0);
    fields.end();
    this.literal &&= !fields.globbed;
    return fields.words;
  }

  /** `taken` characters at the start of the first part have been dealt with. */
  #addParts(parts: readonly WordPart[], fields: Fields, quoted: boolean, taken = 0): void {
    let skip = taken;
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at] as WordPart;
      if (this.checksZsh) checkPart(this, part, quoted, parts.length === 1);
      if (part.type === "SimpleExpansion") {
        const modifiers = this.checksZsh ? modifiersAt(this, parts, at) : undefined;
        addVariable(this, part.text.slice(1), fields, quoted && part.text !== "$@", modifiers);
        skip = modifiers?.length ?? 0;
      } else if (part.type === "Literal") {
        fields.addText(part.value.slice(skip));
        skip = 0;
      } else {
        this.#addPart(part, fields, quoted);
      }
    }
  }

  #addPart(part: WordPart, fields: Fields, quoted: boolean): void {
    switch (part.type) {
      case "SingleQuoted":
        fields.addText(part.value);
        break;
      case "AnsiCQuoted":
        // bash ends the text at a NUL. The other low controls would pass for markers.
        // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
        fields.addText(part.value.replace(/\0.*/s, "").replace(/[\x01-\x08]/g, "\ufffd"));
        break;
      case "DoubleQuoted":
      case "LocaleString":
        fields.addText(part.type === "LocaleString" && this.readsAsZsh(LOCALE_STRING) ? "$" : "");
        this.#addParts(part.parts, fields, true);
        break;
      case "Glob":
        if (!part.parts || part.parts.every(({ type }) => type === "Literal")) {
          fields.addGlob(part.value, part.text);
          break;
        }
        // What is quoted or expanded inside brackets may close them, or be any words.
        fields.addText(
          /[$`]/.test(part.text)
            ? this.#anyWords(part.parts)
            : this.#looseBracket(part.parts, fields),
        );
        break;
      case "ExtendedGlob":
        this.#joined(part.parts ?? []);
        this.line.looseGlobs = true;
        fields.addGlob(part.text, "*");
        break;
      case "BraceExpansion":
        fields.addText(part.parts ? `{${this.#joined(part.parts)}}` : part.text);
        break;
      case "ParameterExpansion":
        addParameter(this, part, fields, quoted);
        break;
      case "ArithmeticExpansion":
        this.arithmetic(part.expression);
        fields.addUnknown(Trust.number, quoted);
        break;
      case "ProcessSubstitution":
        substitute(this, part, part.script);
        fields.addText("/dev/fd/63");
        break;
      case "CommandExpansion":
        addOutput(this, part, fields, quoted);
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
}
