import { fail } from "../template-error.js";
import { SPACE, trimEnd, trimStart } from "../whitespace.js";
import { append, nested, spend } from "./budget.js";
import { type BuiltIn, takes } from "./built-in.js";
import { OPERATORS } from "./operators.js";
import { asMap, asString, isTrue, itemsOf, join, streamed, toText, type Value } from "./values.js";

const textOf = (value: Value | undefined): string => asString(toText(value));
const unicode = (code: string) => `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`;

function splitAt(text: string, separator: string | RegExp): string[] {
  if (separator === "") fail("The text to look for is empty");
  const parts = text.split(separator);
  spend(parts.length);
  return parts;
}

function title(value: Value): string {
  let startsWord = true;
  return join(itemsOf(textOf(value)), "", (item) => {
    const letter = toText(item);
    const cased = startsWord ? letter.toUpperCase() : letter.toLowerCase();
    startsWord = SPACE.test(letter) || /[!-/:-@[-`{-~]/.test(letter);
    return cased;
  });
}

function indent(value: Value, width: Value = null, first?: Value, blank?: Value): string {
  const pad = toText(OPERATORS["*"](" ", width));
  const lines = splitAt(textOf(value).replace(/\n$/, "").replace(/\r$/, ""), "\n");
  const indents = (line: string, at: number) =>
    (at > 0 || isTrue(first)) && (line !== "" || isTrue(blank));
  const text = join([...lines.entries()], "", ([at, line]) =>
    indents(line, at) ? `${pad}${line}\n` : `${line}\n`,
  );
  return text.replace(/\n$/, "").replace(/\r$/, "");
}

/** `margin` starts each line at this depth, and `step` is added for the next. */
function toJson(value: Value, margin = "", step = ""): string {
  if (value === null) return "null";
  if (typeof value === "string") return JSON.stringify(asString(value)).replace(/[<>&']/g, unicode);
  const inner = append(margin, step);
  const lines = <Item>(items: Item[], show: (item: Item) => string) =>
    items.length > 0 ? `${inner}${join(items, `,${inner}`, show)}${margin}` : "";
  if (Array.isArray(value))
    return `[${lines(itemsOf(value), (item) => toJson(item, inner, step))}]`;
  if (!(value instanceof Map)) return nested(() => toText([value]).slice(1, -1));
  const colon = margin ? ": " : ":";
  return `{${lines([...asMap(value)], ([key, item]) => toJson(key) + colon + toJson(item, inner, step))}}`;
}

/** The filters that work on text. */
export const TEXT_FILTERS: Record<string, BuiltIn> = {
  string: takes("", toText),
  // Output is never escaped, so `safe` has no escaping to turn off.
  safe: takes("", toText),
  upper: takes("", (value) => textOf(value).toUpperCase()),
  lower: takes("", (value) => textOf(value).toLowerCase()),
  title: takes("", title),
  capitalize: takes("", (value) => {
    const text = textOf(value);
    const [first = ""] = text;
    return first.toUpperCase() + text.slice(first.length).toLowerCase();
  }),
  trim: takes("", (value) => trimEnd(trimStart(textOf(value)))),
  replace: takes("old new", (value, old, by) =>
    join(splitAt(textOf(value), textOf(old)), textOf(by), String),
  ),
  indent: takes("width first? blank?", indent),
  split: takes("separator?", (value, separator) => {
    const parts =
      separator === undefined
        ? splitAt(asString(value), SPACE).filter(Boolean)
        : splitAt(asString(value), asString(separator));
    streamed.add(parts);
    return parts;
  }),
  lines: takes("", (value) => {
    const lines = splitAt(asString(value), /\r?\n/);
    return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
  }),
  tojson: takes("indent=", (value, width) =>
    width === undefined ? toJson(value) : toJson(value, "\n", toText(OPERATORS["*"](" ", width))),
  ),
};
