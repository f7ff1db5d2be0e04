import { LIMITS } from "../limits.js";
import { quoteWord } from "../quote-word.js";
import { nameWords } from "./name-words.js";
import type { Input } from "./types.js";

/** A string in an unknown tool's input that may name a file. */
interface PathArgument {
  readonly path: string;
  /** False when it could as well be a branch, a URL's path or plain text. */
  readonly certain: boolean;
}

/** A shell line in an unknown tool's input. */
interface CommandArgument {
  readonly key: string;
  readonly line: string;
  /** The object that holds it, which may also name its working folder. */
  readonly holder: Input;
}

/** What an unknown tool's input seems to hold, going by its keys and their spelling. */
export interface FoundArguments {
  readonly paths: PathArgument[];
  readonly commands: CommandArgument[];
  readonly urls: string[];
}

const PATH_WORD =
  /^(?:\w*path|file|filename|pathname|dir|dirname|directory|directories|folder|cwd)s?$/;
const PLACE_WORD =
  /^(?:source|src|destination|dest|dst|target|from|to|in|input|out|output|location|root|attachment)s?$/;
const COMMAND_WORD = /^(?:command|cmd|cmdline|commandline|argv)s?$/;
const ADDRESS_WORD = /^(?:url|href|endpoint|host|hostname|domain|site|website)s?$/;
/** A URL under one of these keys is text to keep or show, and is not visited. */
const PROSE_WORD =
  /^(?:body|text|content|message|title|description|comment|note|summary|observation|string|pattern|query|value|entity|thought|prompt|question|subject|label|name|q|old|new)s?$/;

const SPELT_LIKE_PATH = /^(?:\/|\.\.?\/|~\/)[^\n]*$/;
const SPELT_LIKE_HOST =
  /^(?:\/\/)?(?:[^\s/@]+@)?(?:localhost|\[[\da-f:.]+\]|[^\s/.:]+(?:\.[^\s/.:]+)+\.?)(?:[:/?#]|$)/i;
const NETWORK_URL = /^(?:view-source:|git\+)?((?:https?|wss?|s?ftps?):|(?:ssh|git):\/\/)/i;

/** The word of a key that says what it holds: `file` of `outputFileName`. */
function lastWordOf(key: string): string {
  const words = nameWords(key);
  const last = words.at(-1) ?? "";
  return /^(?:names?|line|str)$/.test(last) ? (words.at(-2) ?? last) : last;
}

/** A list of words as a shell line. Anything else stays as it is. */
export function asLine(value: unknown): unknown {
  return Array.isArray(value) ? value.map((word) => quoteWord(String(word))).join(" ") : value;
}

/** The lines that a command argument stands for. A list may be one command's words, or several lines. */
function linesOf(value: unknown, word: string, { args, arguments: more = args }: Input): string[] {
  const rest = [asLine(more)].filter((text) => typeof text === "string");
  if (typeof value === "string") return value.trim() ? [[value, ...rest].join(" ")] : [];
  if (!Array.isArray(value)) return [];
  const lines = value.map(asLine).filter((line) => typeof line === "string");
  if (lines.length === 0) return [];
  if (word.endsWith("s") || Array.isArray(value[0])) return [lines.join("\n")];
  const words = [asLine(value), ...rest].join(" ");
  return /\s/.test(lines[0] ?? "") ? [lines.join("\n"), words] : [words];
}

function urlOf(text: string, word: string): string | undefined {
  // A URL parser drops these characters.
  const url = text.replace(/^[\0- ]+|[\t\n\r]/g, "");
  const [lead, scheme = ""] = NETWORK_URL.exec(url) ?? [];
  const address = lead && url.slice(lead.length - scheme.length);
  // Text such as "HTTP: a primer" only starts like an address.
  if (!ADDRESS_WORD.test(word)) return address && URL.canParse(address) ? address : undefined;
  if (address) return address;
  if (SPELT_LIKE_HOST.test(url)) return url.replace(/^\/\//, "");
  return /^(?!file:)[a-z][\w+.-]*:\/\//i.test(url) ? url : undefined;
}

interface Search extends FoundArguments {
  readonly withUrls: boolean;
}

function visitText(search: Search, text: string, word: string): void {
  const url = search.withUrls && !PROSE_WORD.test(word) && urlOf(text, word);
  if (url) search.urls.push(url);
  const certain =
    /^file:\//i.test(text) || (PATH_WORD.test(word) && !/^(?:x|json|jq)path/.test(word));
  const possible =
    text.length <= LIMITS.pathLength && (PLACE_WORD.test(word) || SPELT_LIKE_PATH.test(text));
  if ((certain || possible) && !/^https?:\/\//i.test(text))
    search.paths.push({ path: text, certain });
}

function visit(search: Search, value: unknown, word: string, depth: number): void {
  if (depth > LIMITS.nesting) throw new Error(`its input nests over ${LIMITS.nesting} deep`);
  if (Array.isArray(value)) {
    for (const item of value) visit(search, item, word, depth + 1);
  } else if (typeof value === "object" && value !== null) {
    const holder = value as Input;
    for (const key in holder) {
      if (!Object.hasOwn(holder, key)) continue;
      const inner = lastWordOf(key);
      for (const line of COMMAND_WORD.test(inner) ? linesOf(holder[key], inner, holder) : [])
        search.commands.push({ key, line, holder });
      visit(search, holder[key], inner, depth + 1);
    }
  } else if (typeof value === "string" && value !== "") visitText(search, value, word);
}

/** Finds the paths, commands and URLs of an input, at any depth. */
export function findArguments(input: Input, withUrls: boolean): FoundArguments {
  const search: Search = { paths: [], commands: [], urls: [], withUrls };
  visit(search, input, "", 0);
  return search;
}

const WHOLE_FOLDER =
  /^(?:delete|remove|rm|move|rename|copy|sync|search|grep|replace|archive|zip|pack|upload)$/;

/** Whether a tool's name says that, given a folder, it works on all that the folder holds. */
export function takesWholeFolders(tool: string): boolean {
  return nameWords(tool.slice(tool.lastIndexOf("__") + 1)).some((word) => WHOLE_FOLDER.test(word));
}

const OTHER_LANGUAGE =
  /^(?:sql|sqlite|mysql|mssql|postgres|postgresql|redis|valkey|mongo|mongodb|rcon|slack)$/;
const SHELL_WORD = /^(?:shell|bash|sh|zsh|ssh|terminal|exec|process|cli|docker|container|pod)$/;

/** Whether the names of a tool and its argument say that a command is in another language than the shell's. */
export function isOtherLanguage(tool: string, key: string): boolean {
  const words = nameWords(`${tool} ${key}`);
  return (
    words.some((word) => OTHER_LANGUAGE.test(word)) && !words.some((word) => SHELL_WORD.test(word))
  );
}

const FILE_WORD =
  /^(?:files?|folders?|dir|directory|fs|filesystem|save|write|read|download|export|import|extract)$/;
const GRAPH_WORD = /^(?:relations?|relationships?|entity|entities|edges?|observations?)$/;

/**
 * Returns the test of whether a value under a key such as `to` or `source` names a file. Those keys
 * also hold branches, languages, people and the nodes of a graph, so the tool's name has a say.
 */
export function createPathTest(
  tool: string,
): (value: string, isFile: (path: string) => boolean) => boolean {
  const words = nameWords(tool);
  if (words.some((word) => FILE_WORD.test(word))) return () => true;
  if (words.some((word) => GRAPH_WORD.test(word))) return () => false;
  if (takesWholeFolders(tool)) return () => true;
  return (value, isFile) => /[/.]|^~$/.test(value) || isFile(value);
}
