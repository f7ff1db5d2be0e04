import { isKnown, Trust, unknown, type Word } from "../words.js";
import { expandGlob } from "./expand-glob.js";
import type { Line } from "./line.js";

const asPattern = (text: Word): string => text.replace(/[*?[\]\\]/g, "\\$&");

/** Builds the words that one word of the line becomes, once it is split and its globs expanded. */
export class Fields {
  readonly words: Word[] = [];
  globbed = false;
  #text = "";
  #pattern = "";
  #isGlob = false;
  /** Empty quotes still make a word. */
  #started = false;

  /** With `splits` off, as in an assignment, the result is always one word. */
  constructor(
    readonly line: Line,
    readonly cwd: Word,
    readonly splits: boolean,
  ) {}

  addText(text: Word): void {
    this.#text += text;
    if (this.#isGlob) this.#pattern += asPattern(text);
    this.#started = true;
  }

  addGlob(text: string, pattern = text): void {
    if (!this.splits) {
      this.addText(text);
      return;
    }
    if (!this.#isGlob) this.#pattern = asPattern(this.#text);
    this.#text += text;
    this.#pattern += pattern;
    this.#isGlob = true;
    this.#started = true;
  }

  /** Adds the result of an expansion. Unless it is quoted, blanks split it and its globs work. */
  addValue(value: Word, quoted: boolean): void {
    if (quoted || !this.splits) {
      this.addText(value);
      return;
    }
    value.split(/[ \t\n]+/).forEach((piece, at) => {
      if (at > 0) this.end();
      if (/[*?[]/.test(piece)) this.addGlob(piece);
      else if (piece) this.addText(piece);
    });
  }

  /** Whether `addValue` splits and expands these values as the shell would. */
  takes(values: readonly Word[], quoted: boolean): boolean {
    if (quoted || !this.splits) return true;
    const isOdd = (value: Word): boolean => /[(\\]/.test(value);
    return !this.line.state.variables.isAssigned("IFS") && !values.some(isOdd);
  }

  addUnknown(trust: Trust, quoted: boolean): void {
    this.addText(unknown(trust, !quoted && this.splits));
  }

  /** Ends the current word. */
  end(): void {
    if (this.#isGlob) this.#addMatches();
    else if (this.#started || !this.splits) this.words.push(this.#text);
    this.#text = this.#pattern = "";
    this.#isGlob = this.#started = false;
  }

  #addMatches(): void {
    this.globbed = true;
    if (this.line.resolve(this.#text, this.cwd) === undefined) {
      const some = unknown(Trust.plain, true);
      this.words.push(this.#text.replace(/[*?]+|\[[^\]]*\]/g, some));
      return;
    }
    const { paths, certain } = expandGlob(this.line, this.#pattern, this.cwd);
    // A control character in a file's name would be taken for the marker of an unknown part.
    for (const path of paths) this.words.push(isKnown(path) ? path : unknown(Trust.wild));
    if (!certain) this.words.push(this.#text);
  }
}
