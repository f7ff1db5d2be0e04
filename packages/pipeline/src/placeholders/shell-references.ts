import { posix } from "node:path";
import { PersonaError } from "@personakit/core";
import { parse } from "unbash";

/** How a variable is written at some place in a script, or why no value is safe there. */
type Context = { readonly before: string; readonly after: string } | { readonly unsafe: string };

const BARE: Context = { before: '"', after: '"' };
const DOUBLE: Context = { before: "", after: "" };
const CODE: Context = { unsafe: "text that a shell runs as code" };
const ARITHMETIC: Context = { unsafe: "arithmetic, where a shell evaluates text" };
const CONTEXTS: Readonly<Record<string, Context>> = {
  SingleQuoted: { before: `'"`, after: `"'` },
  AnsiCQuoted: { before: `'"`, after: `"$'` },
  DoubleQuoted: DOUBLE,
  LocaleString: DOUBLE,
  HereDocBody: DOUBLE,
  HereDocDelimiter: { unsafe: "a here-document's delimiter" },
  Script: BARE,
  ArithmeticExpansion: ARITHMETIC,
  ArithmeticCommand: ARITHMETIC,
  ArithmeticWord: ARITHMETIC,
  Slice: ARITHMETIC,
};
const SHELL = /^(?:ba|da|z|k|a)?sh$/;

interface Node {
  readonly type?: string;
  readonly text?: string;
  readonly value?: unknown;
  readonly operator?: string;
  readonly name?: Node;
  readonly suffix?: readonly Node[];
  readonly delimiter?: { readonly quoted: boolean };
}

/** The operands of a command that become shell code. */
function codeIn({ name, suffix = [] }: Node): readonly Node[] {
  const words = [name ?? {}, ...suffix];
  const texts = words.map(({ type, value }) => (type === "Word" ? String(value) : ""));
  const program = texts.find((text) => text !== "command" && text !== "builtin");
  if (program === "eval" || program === "trap" || program === "let") return suffix;
  const shell = texts.findIndex((text) => SHELL.test(posix.basename(text)));
  if (shell < 0) return [];
  const flag = texts.findIndex((text, at) => at > shell && /^-[a-z]*c[a-z]*$/.test(text));
  if (flag < 0) return suffix.filter(({ type }) => type?.startsWith("Here"));
  return words.filter((_, at) => at > flag && !texts[at]?.startsWith("-")).slice(0, 1);
}

function contextOf(node: Node, outer: Context): Context {
  if ("unsafe" in outer) return outer;
  if (node.delimiter?.quoted) return { unsafe: "a here-document with a quoted delimiter" };
  if (node.type === "TestBinary" && /^-(?:eq|ne|[lg][te])$/.test(node.operator ?? "")) {
    return ARITHMETIC;
  }
  return CONTEXTS[node.type ?? ""] ?? outer;
}

/**
 * Replaces each marker with a reference to a variable, quoted for the place where it stands.
 * `marker` is global and captures an index into `slots`.
 *
 * @throws PersonaError where the shell would evaluate a value, or would not expand it.
 */
export function referToVariables(
  script: string,
  marker: RegExp,
  slots: readonly { readonly name: string; readonly variable: string }[],
): string {
  const contexts = new Map<string, Context>();
  let broken = false;
  // Children come later and overwrite, so each marker ends with its innermost context.
  function visit(value: unknown, outer: Context): void {
    if (typeof value !== "object" || value === null) return;
    const node: Node = value;
    const context = contextOf(node, outer);
    const text = node.text ?? (typeof node.value === "string" ? node.value : "");
    for (const [found] of text.matchAll(marker)) contexts.set(found, context);
    const code = new Set(node.type === "Command" ? codeIn(node) : []);
    for (const [key, child] of Object.entries(value)) {
      if (key === "errors") broken ||= child.length > 0;
      for (const each of [child].flat()) {
        visit(each, code.has(each) ? CODE : key === "index" ? ARITHMETIC : context);
      }
    }
  }
  // The parser's nodes are lazy, and list all their parts only as JSON.
  visit(JSON.parse(JSON.stringify(parse(script))), BARE);
  if (broken) {
    const message =
      "The script does not parse, so its placeholders cannot be quoted. Check it with `bash -n`.";
    throw PersonaError.of("unsafe-placeholder", message);
  }

  return script.replace(marker, (found, index: string, at: number) => {
    const { name, variable } = slots[Number(index)] ?? {};
    // The tree leaves out only comments.
    const context = /[$\\]/.test(script[at - 1] ?? "")
      ? { unsafe: "a word straight after $ or \\" }
      : (contexts.get(found) ?? BARE);
    if (!("unsafe" in context)) return `${context.before}\${${variable}}${context.after}`;
    const message = `{{ ${name} }} cannot be kept as text in ${context.unsafe}. Assign it first, as in value={{ ${name} }}, and use "$value".`;
    throw PersonaError.of("unsafe-placeholder", message);
  });
}
