import { programFinder } from "@personakit/core/internal";
import { parse } from "unbash";
import { PLACEHOLDER } from "../placeholders/syntax.js";

const SHELLS = new Set(["bash", "sh", "shell", "zsh", "console"]);
const FENCE = /^[ \t]*(```+|~~~+)[ \t]*([\w-]*)/;
/** Words that tell the model to leave a command alone. */
const AGAINST =
  /\b(?:not|no|never|avoid|cannot|without|instead of|rather than|forbidden|wrong|bad)\b|n't\b/i;
/** Words that ask for the inline code that follows. Other inline code is only mentioned. */
const ASKS = /\b(?:run|execute|use|using|call|via|with)\b/i;
/** What the model is to fill in, such as `<number>`. */
const BLANK = /(?<!<)<[A-Za-z][\w./#|-]*(?: [\w./-]+)*>/g;

const findProgram = programFinder();

/** The commands that a prompt asks for, in code fences and inline code. Each blank in them is `X`. */
export function commandsIn(prompt: string): string[] {
  const commands: string[][] = [];
  const lines = prompt.replace(PLACEHOLDER, "X").replace(BLANK, "X").split("\n");
  let prose: string[] = [];
  for (let at = 0; at <= lines.length; at++) {
    const [, mark, language = ""] = FENCE.exec(lines[at] ?? "") ?? [];
    if (!mark && at < lines.length) {
      prose.push(lines[at] as string);
      continue;
    }
    const sentences = sentencesOf(prose.join("\n"));
    commands.push(sentences.flatMap(inlineCommands));
    prose = [];
    if (!mark) break;
    const start = at + 1;
    do at++;
    while (at < lines.length && !lines[at]?.trimStart().startsWith(mark));
    const isShell = SHELLS.has(language.toLowerCase());
    if ((isShell || !language) && !AGAINST.test(sentences.at(-1) ?? ""))
      commands.push(fencedCommands(lines.slice(start, at), isShell));
  }
  return [...new Set(commands.flat())];
}

/** A list's items take on the sentence that leads to them, as in "Never run:". */
function sentencesOf(prose: string): string[] {
  let leads: { depth: number; text: string }[] = [];
  return prose.split(/\n(?=[ \t]*(?:\n|[-*#|]|\d+\. ))/).flatMap((block) => {
    const text = block.replace(/\s+/g, " ").trim();
    if (!text) return [];
    const depth = /^(?:[-*]|\d+\.) /.test(text) ? block.search(/\S/) : -1;
    leads = leads.filter((each) => each.depth < depth);
    const lead = leads.at(-1)?.text ?? "";
    const own = text.match(/(?:`[^`]*`|[^`.!?]+|[.!?](?! )){1,1000}/g) ?? [];
    if (/:\**$|^#/.test(text))
      leads.push({ depth, text: (own.at(-1) ?? "").replaceAll("`", "").slice(-200) });
    // A lead that asks, such as "Run these:", is about the items that start with code.
    const applies = AGAINST.test(lead) || /^\S+ `/.test(text);
    return applies ? own.map((sentence) => `${lead} ${sentence}`) : own;
  });
}

function inlineCommands(sentence: string): string[] {
  const commands: string[] = [];
  let isAsked = false;
  for (const [index, part] of sentence.split("`").entries()) {
    if (index % 2 === 0) {
      if (AGAINST.test(part)) break;
      isAsked ||= ASKS.test(part);
    } else if (isAsked && looksLikeCommand(part)) commands.push(part);
  }
  return commands;
}

function fencedCommands(lines: readonly string[], isShell: boolean): string[] {
  const indent = /^[ \t]*/.exec(lines[0] ?? "")?.[0].length ?? 0;
  const plain = lines.map((line) => (line.slice(0, indent).trim() ? line : line.slice(indent)));
  // In a transcript, the other lines are output.
  const typed = plain.flatMap((line) => (line.startsWith("$ ") ? line.slice(2) : []));
  const text = (typed.length > 0 ? typed : plain).join("\n");
  const { commands, errors } = parse(text);
  const all = errors?.length
    ? text.split("\n").filter(looksLikeCommand)
    : commands.map(({ pos, end }) => text.slice(pos, end));
  return all.filter((each) => (isShell ? parses(each) : looksLikeCommand(each)));
}

const parses = (text: string): boolean => !parse(text).errors?.length;

/** A known program with an argument. A name alone is more often a mention than an order. */
function looksLikeCommand(text: string): boolean {
  const [program = "", argument] = text.trim().split(/\s+/, 2);
  return argument !== undefined && findProgram(program) !== undefined && parses(text);
}
