import { braceExpand } from "minimatch";
import { parse, type Word as WordNode, type WordPart } from "unbash";

/** Past this many, a word's alternatives are treated as unknown. */
const MAX_ALTERNATIVES = 1024;
const MAX_LENGTH = 4096;
const PLACEHOLDER = /\ue000(\d+)\ue001/g;

/** One of the words that braces give, with the script that its positions index. */
export interface Alternative {
  readonly word: WordNode;
  readonly script: string;
}

/**
 * Expands braces on the text, as bash does before anything else, and parses each result again.
 * Undefined when there are too many, or one is no longer a single word.
 */
export function expandBraces(word: WordNode): Alternative[] | undefined {
  if (word.text.length > MAX_LENGTH || /[\ue000\ue001]/.test(word.text)) return undefined;
  // Quoted text and expansions hide their commas and braces.
  const hidden: string[] = [];
  const hide = (text: string): string => `\ue000${hidden.push(text) - 1}\ue001`;
  const bare = (text: string): string =>
    text.replace(/\\.|\$/gs, (match) => (match === "\\\n" ? "" : hide(match)));
  const template = (part: WordPart): string => {
    if (part.type === "Literal" || part.type === "Glob") return bare(part.text);
    if (part.type !== "BraceExpansion") return hide(part.text);
    return part.parts ? `{${part.parts.map(template).join("")}}` : bare(part.text);
  };
  const texts = braceExpand((word.parts ?? []).map(template).join(""), {
    braceExpandMax: MAX_ALTERNATIVES + 1,
  });
  if (texts.length > MAX_ALTERNATIVES) return undefined;

  const alternatives: Alternative[] = [];
  for (const text of texts.filter(Boolean)) {
    const script = `: ${text.replace(PLACEHOLDER, (_, index) => hidden[Number(index)] ?? "")}`;
    const { commands, errors } = parse(script);
    const command = commands[0]?.command;
    const [only, another] = command?.type === "Command" ? command.suffix : [];
    if (errors?.length || commands.length !== 1 || only?.type !== "Word" || another)
      return undefined;
    alternatives.push({ word: only, script });
  }
  return alternatives;
}
