import type { ParameterExpansionPart, Word as WordNode, WordPart } from "unbash";
import { Trust } from "../../words.js";
import type { Expander } from "../expander.js";
import { difference, type ZshDifference } from "./difference.js";
import { type Modifiers, readModifiers } from "./modifiers.js";

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: the messages quote shell syntax
const NAME_IN_BRACES = "Put the variable's name in braces, as in ${name}:text or ${name}[text].";
const MODIFIER = difference("takes the text after a variable as part of it", NAME_IN_BRACES);
const SUBSCRIPT = difference("reads $name[…] as a subscript", NAME_IN_BRACES);
const FLAG = difference(
  "reads this $ as the start of a variable",
  "Write \\$ for a dollar sign, and ${#name} for a length.",
);
const PARAMETER = difference(
  "gives this ${…} a meaning of its own",
  "Use the forms that both shells have, such as ${name%suffix} or ${name:$start:$length}.",
);
const OPERAND = difference(
  "reads the brackets or quotes inside this ${…} in another way",
  "Put that text in a variable first.",
);
const ESCAPE = difference(
  "reads an escape in this $'…' in another way",
  "Use only escapes such as \\n, \\t, \\\\ and \\x41.",
);
const QUALIFIER = difference(
  "reads (…) in a glob as qualifiers, which can run commands",
  "Quote the brackets, or select the files with find.",
);
const NAMED_FOLDER = difference("reads ~name as the folder in $name", 'Write "$name".');

/** zsh does not split a variable's value into words, or expand the globs in it. */
export const UNSPLIT = difference(
  "keeps a variable's value as one word",
  'Write "$name" for one word, or use an array for several.',
);
/** `${name[1]}` is the first item in zsh, or the first character of a string. */
export const INDEX = difference(
  "counts from 1, and takes a subscript of a string for a character",
  'Write the value out, or loop over "${name[@]}".',
);
/** `$"text"` is no translated string in zsh. */
export const LOCALE_STRING = difference('keeps the $ of $"…"', "Leave the $ out.");
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: the messages quote shell syntax

/** Whether a command has any character that the checks of its words and redirects look for. Most have none. */
export function mayDifferInZsh(source: string): boolean {
  return /[$={}(<!~]|\*\*\*|\d\d>|\\\n/.test(source);
}

/** Most words have none of the characters that `UNQUOTED` looks for. */
const MAY_DIFFER = /^[=~\\'"]|[{}]|\*\*\*/;
const BRACES = difference(
  "expands these braces in another way",
  "Write the words out, or use seq.",
);

/** Patterns on a word whose quoted characters are blanked. */
const UNQUOTED: readonly (readonly [RegExp, ZshDifference])[] = [
  [/^=[^=]/, difference("replaces =name by the path of that program", "Quote the =.")],
  [/\*\*\*\//, difference("follows links under ***/", "Write **/.")],
  [/^[^{]*\}$/, difference("takes this } for the end of a group", "Quote the }.")],
  // A range between any two characters, a range with a variable, and a list after a variable.
  [/\{(?![a-z]\.\.[a-z]|[A-Z]\.\.[A-Z]|\d\.\.\d)[^{}]\.\.[^{}]\}/u, BRACES],
  [/\{(?=[^{}/,]*\$)[^{}/,]*\.\./, BRACES],
  [/\$\w+\{[^{}]*,/, BRACES],
];

const SHARED_ESCAPES =
  /\\(?:[abeEfnrtv\\'"]|x(?!00)[\da-fA-F]{2}|u(?!0000)[\da-fA-F]{4}|(?!000)[0-3][0-7]{2}|[1-7][0-7]?(?!\d))/g;
/** In what bash takes for `:offset:length`. */
const SLICE_MODIFIER = /:(?:[gfw]*(?:[aAPcehlqQrtu&]\d*[:}]|[sFW][^}])|[#|*^/=])/;

/** The search for a modifier's delimiter stops here, which keeps a long word linear. */
const MAX_PARTS_AHEAD = 16;

const withoutEscapes = (text: string): string =>
  text.replace(/\\./gs, (escaped) => (escaped === "\\\n" ? "" : "_"));

/** A word's text, with `_` for what is quoted and `$-` for an expansion in brackets. */
function unquotedText({ text, parts }: WordNode): string {
  const outline = ({ type, text }: WordPart): string => {
    if (/Quoted|Locale/.test(type)) return text.length > 2 ? "_" : "";
    return /^(?:Parameter|Command|Arithmetic|Process)/.test(type) ? "$-" : withoutEscapes(text);
  };
  return parts?.map(outline).join("") ?? withoutEscapes(text);
}

/** Notes the differences that lie in the shape of a word that becomes arguments. */
export function checkWord(expander: Expander, word: WordNode): void {
  if (word.parts?.some(({ type }) => type === "ExtendedGlob")) expander.cannotFollow(QUALIFIER);
  if (!MAY_DIFFER.test(word.text)) return;
  if (word.parts?.length === 1 && word.parts[0]?.type.endsWith("Quoted")) return;
  const unquoted = unquotedText(word);
  for (const [pattern, found] of UNQUOTED) if (pattern.test(unquoted)) expander.cannotFollow(found);
  const folder = /^~(\w+)/.exec(unquoted)?.[1];
  if (folder && expander.line.state.variables.isAssigned(folder))
    expander.cannotFollow(NAMED_FOLDER);
}

/** Notes a `$=name` or the like in text that bash takes literally. */
export function checkLiteral(expander: Expander, text: string): void {
  if (!text.includes("$")) return;
  // Not a constant, since reading \p{L} would cost every start.
  if (/\$(?:[=~^+]+[\w{@*#?$!-]|(?![a-zA-Z])\p{L})/u.test(withoutEscapes(text)))
    expander.cannotFollow(FLAG);
}

/** Notes the differences in one part of a word. `alone`: it is the whole word. */
export function checkPart(
  expander: Expander,
  part: WordPart,
  quoted: boolean,
  alone: boolean,
): void {
  if (part.type === "Literal") checkLiteral(expander, part.text);
  else if (part.type === "ParameterExpansion") checkParameter(expander, part, quoted);
  else if (part.type === "ExtendedGlob" && part.text.includes("(#"))
    expander.cannotFollow(QUALIFIER);
  else if (part.type === "AnsiCQuoted" && !(alone && /^\$'\\(?:0+|x00)'$/.test(part.text))) {
    if (part.text.replace(SHARED_ESCAPES, "").includes("\\")) expander.cannotFollow(ESCAPE);
  }
}

function checkParameter(expander: Expander, part: ParameterExpansionPart, quoted: boolean): void {
  const { parameter, index, operation, text } = part;
  if (
    parameter === "" ||
    operation?.type === "Unknown" ||
    (operation?.type === "Slice" && SLICE_MODIFIER.test(withoutEscapes(text))) ||
    (index && /^\(|,/.test(index.text) && !expander.isAssociative(parameter))
  ) {
    expander.cannotFollow(PARAMETER);
  } else if (operation?.type === "Default" && !quoted) {
    if (/[(<{]/.test(unquotedText(operation.operand))) expander.cannotFollow(OPERAND);
  }
  // Inside double quotes, zsh ends the parameter at a } that stands in single quotes.
  if (quoted && operation && /'[^']*\}./s.test(text)) expander.cannotFollow(OPERAND);
}

/** The modifiers of the `$name` at `parts[at]`, if it has any and the line is being read as zsh would. */
export function modifiersAt(
  expander: Expander,
  parts: readonly WordPart[],
  at: number,
): Modifiers | undefined {
  const [name, next] = [parts[at]?.text ?? "", parts[at + 1]];
  const text = next?.text.replaceAll("\\\n", "") ?? "";
  if (text.startsWith("[")) expander.cannotFollow(SUBSCRIPT);
  if (name === "$#" && /^[A-Za-z_]/.test(text)) expander.cannotFollow(FLAG);
  if (next?.type !== "Literal") return undefined;

  // zsh reads on where bash ends the name: `$12` is one variable, and so is `$naïve`.
  const longerName = (/\d/.test(name.charAt(1)) ? /^\d+/ : /^(?!\w)\p{L}[\p{L}\w]*/u).exec(text);
  if (longerName) {
    const { length } = longerName[0];
    if (/^[[:]/.test(text.slice(length) || (parts[at + 2]?.text ?? "")))
      expander.cannotFollow(MODIFIER);
    if (!expander.readsAsZsh(MODIFIER)) return undefined;
    return { length, apply: () => "", trust: () => Trust.wild };
  }
  if (!text.startsWith(":")) return undefined;
  const rest = parts.slice(at + 2, at + 2 + MAX_PARTS_AHEAD).map((part) => part.text);
  const isTooLong = rest.length === MAX_PARTS_AHEAD && /:[gfw]*[sFW]/.test(text);
  const modifiers = isTooLong ? undefined : readModifiers(text, rest.join(""));
  if (!modifiers) expander.cannotFollow(MODIFIER);
  return modifiers?.length && expander.readsAsZsh(MODIFIER) ? modifiers : undefined;
}
