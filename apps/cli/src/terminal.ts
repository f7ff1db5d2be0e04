import { once } from "node:events";
import { fstatSync, writeSync } from "node:fs";
import { styleText } from "node:util";
import { EXIT } from "./exit-codes.js";

// Controls other than tab, line separators, and the marks that reorder text. The ranges are
// spelt out because compiling \p{…} classes costs start-up time.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNPRINTABLE = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** Makes text safe to show on one line. The `\u001b` spelling is also valid inside JSON. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Like `printable`, but keeps line breaks. */
export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

const MIN_WRAP_WIDTH = 20;

/**
 * Setting up `process.stdout` takes longer than a short command's work, so output starts without it.
 * This much fits in a pipe, so that a slow reader cannot block the process.
 */
let directBytesLeft = 8192;
let stream: NodeJS.WriteStream | undefined;
let isDevice: boolean | undefined;

/** Standard output, if it may be a terminal. A file or a pipe is not. */
export function terminal(): NodeJS.WriteStream | undefined {
  isDevice ??= fstatSync(1).isCharacterDevice();
  return isDevice ? outputStream() : undefined;
}

function outputStream(): NodeJS.WriteStream {
  stream ??= process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit(EXIT.brokenPipe);
    printError(`error: cannot write the output: ${error.message}`);
    process.exit(EXIT.badInput);
  });
  return stream;
}

/** Writes to standard output as is. If the reader has gone, as after `| head`, exits quietly. */
export function write(text: string): void {
  if (stream || terminal()) {
    outputStream().write(text);
    return;
  }
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    if (bytes.length <= directBytesLeft) written = writeSync(1, bytes);
  } catch {
    // The stream tries again, and waits or reports the failure.
  }
  directBytesLeft -= written;
  if (written < bytes.length) outputStream().write(bytes.subarray(written));
}

/** Resolves once the reader has caught up with what was written. */
export async function drained(): Promise<void> {
  if (stream?.writableNeedDrain) await once(stream, "drain");
}

/** Prints one line of a result. `label` leads it, in colour where the terminal wants colour. */
export function print(text: string, label?: Label): void {
  const lead = printable(label?.text ?? "");
  const style = terminal() || "FORCE_COLOR" in process.env ? label?.style : undefined;
  write(`${style ? styleText(style, lead) : lead}${printable(text)}\n`);
}

/** Like `print`, for sentences: a terminal gets them wrapped, under the end of the label. */
export function printProse(text: string, label?: Label): void {
  const indent = " ".repeat(label?.text.length ?? 2);
  const [first = "", ...rest] = fit(printable(text), terminal(), indent.length);
  print(first, label);
  for (const line of rest) print(indent + line);
}

/** Breaks at spaces. A longer word is broken too, unless it must stay whole to be copied. */
export function wrap(text: string, width: number, longWords: "break" | "keep" = "break"): string[] {
  const long = longWords === "keep" ? " *[^ ]+ ?" : `.{${width}}`;
  const line = new RegExp(`.{1,${width}}(?: |$)|${long}`, "gu");
  return (text.match(line) ?? [""]).map((each) => each.trimEnd());
}

/** A file or a pipe gets the line whole, so that it can be searched. */
function fit(line: string, output: NodeJS.WriteStream | undefined, indent: number): string[] {
  const width = output?.isTTY ? output.columns - indent : 0;
  return width >= MIN_WRAP_WIDTH ? wrap(line, width, "keep") : [line];
}

/** The styled start of a line. */
export interface Label {
  readonly text: string;
  readonly style?: "green" | "yellow" | "red" | "bold";
}

/** Prints a value as one line of JSON. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** Prints a message on standard error. Further lines are indented, so none can pose as its own. */
export function printError(text: string): void {
  const lines = printableLines(text).split("\n");
  printVerbatim(lines.flatMap((line) => fit(line, process.stderr, 2)).join("\n"));
}

/** Like `printError`, but never wrapped: for text in which each space and line break counts. */
export function printVerbatim(text: string): void {
  // Unlike a bare write, the console survives a closed stream.
  console.error("%s", printableLines(text).replaceAll("\n", "\n  "));
}
