import { LIMITS } from "../limits.js";
import { nameWords } from "./name-words.js";

/** A string in an unknown tool's input that may name a file. */
export interface PathArgument {
  readonly path: string;
  /** False when it could as well be a branch, a URL's path or plain text. */
  readonly certain: boolean;
}

type Likelihood = "certain" | "possible" | "unlikely";

const PATH_WORD =
  /^(?:\w*path|file|filename|pathname|dir|dirname|directory|directories|folder|cwd)s?$/;
const PLACE_WORD =
  /^(?:source|src|destination|dest|dst|target|from|to|in|input|out|output|location|root|attachment)s?$/;
const SPELT_LIKE_PATH = /^(?:\/|\.\.?\/|~\/)[^\n]*$/;

function likelihoodOf(key: string): Likelihood {
  const words = nameWords(key);
  const last = (/^names?$/.test(words.at(-1) ?? "") ? words.at(-2) : words.at(-1)) ?? "";
  if (PATH_WORD.test(last) && !/^(?:x|json|jq)path/.test(last)) return "certain";
  return PLACE_WORD.test(last) ? "possible" : "unlikely";
}

/** The path-like strings of an input, at any depth, going by their keys and their spelling. */
export function findPathArguments(input: unknown): PathArgument[] {
  const found: PathArgument[] = [];
  const visit = (value: unknown, byKey: Likelihood, depth: number): void => {
    if (depth > LIMITS.nesting) throw new Error(`its input nests over ${LIMITS.nesting} deep`);
    if (Array.isArray(value)) {
      for (const item of value) visit(item, byKey, depth + 1);
    } else if (typeof value === "object" && value !== null) {
      for (const [name, item] of Object.entries(value)) visit(item, likelihoodOf(name), depth + 1);
    } else if (typeof value === "string" && value !== "") {
      const likelihood = /^file:\//i.test(value) ? "certain" : byKey;
      if (likelihood !== "certain" && value.length > LIMITS.pathLength) return;
      if (likelihood === "unlikely" && !SPELT_LIKE_PATH.test(value)) return;
      if (!/^https?:\/\//i.test(value))
        found.push({ path: value, certain: likelihood === "certain" });
    }
  };
  visit(input, "unlikely", 0);
  return found;
}

const WHOLE_FOLDER =
  /^(?:delete|remove|rm|move|rename|copy|sync|search|grep|replace|archive|zip|pack|upload)$/;

/** Whether a tool's name says that, given a folder, it works on all that the folder holds. */
export function takesWholeFolders(tool: string): boolean {
  return nameWords(tool.slice(tool.lastIndexOf("__") + 1)).some((word) => WHOLE_FOLDER.test(word));
}
