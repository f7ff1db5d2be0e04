import {
  constructFromEvents,
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from "js-yaml";
import { PersonaError, type Place } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import { causeOfSyntaxError, lookalikeInLine, mayHaveLookalike } from "./lookalikes.js";

/** The keys and list indexes that lead to a value. */
export type KeyPath = readonly (string | number)[];

/** Where a value is written. For a value in a mapping, `line` is that of its key. */
export interface Outline {
  line: number;
  children?: Map<string | number, Outline>;
  /** The source of unquoted text that runs over several lines, and the line on which it starts. */
  spill?: { readonly text: string; readonly line: number };
  /** Unquoted text that starts like a number, as written. */
  numeral?: string;
}

/** A value of a YAML document, with the means to say where its parts are written. */
export class Located<Value = unknown> {
  constructor(
    readonly value: Value,
    readonly file: string | undefined,
    readonly outline: Outline,
  ) {}

  /** The part at `path`. A part that is not written has the place of the nearest one that is. */
  at(...path: KeyPath): Located {
    let value: unknown = this.value;
    let outline = this.outline;
    for (const key of path) {
      value = (value as Record<string | number, unknown> | null | undefined)?.[key];
      outline = outline.children?.get(key) ?? { line: outline.line };
    }
    return new Located(value, this.file, outline);
  }

  get place(): Place {
    return { file: this.file, line: this.outline.line };
  }
}

/** Whether a value is a YAML mapping. */
export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parses one YAML or JSON document that starts on `firstLine` of its file. */
export function parseYaml(source: string, file: string | undefined, firstLine = 1): Located {
  try {
    const events = parseEvents(source, { maxDepth: LIMITS.nesting });
    if (mayHaveLookalike(source)) refuseLookalikes(events, source, file, firstLine);
    // Aliases let a small file expand to gigabytes.
    const documents = constructFromEvents(events, { source, maxAliases: 0 });
    return new Located(documents[0] ?? {}, file, outlineOf(events, source, file, firstLine));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const message = `Invalid YAML: ${error.reason}. ${fixFor(error.reason)}`;
    const index = error.mark?.line ?? 0;
    const placeOf = (at: number): Place => ({ file, line: firstLine + at });
    throw (
      causeOfSyntaxError(source, index, placeOf) ??
      PersonaError.of("invalid-yaml", message, placeOf(index))
    );
  }
}

/** With a look-alike character, a line that was meant as a key or an entry can parse as mere text. */
function refuseLookalikes(
  events: readonly Event[],
  source: string,
  file: string | undefined,
  firstLine: number,
): void {
  const starts = events.flatMap((event) =>
    event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN && event.valueStart >= 0
      ? event.valueStart
      : [],
  );
  let [next, end] = [0, 0];
  for (const [index, line] of source.split("\n").entries()) {
    const first = end + (/^ *(?:- +)*/.exec(line)?.[0].length ?? 0);
    end += line.length + 1;
    while ((starts[next] ?? Infinity) < first) next++;
    const error =
      starts[next] === first && lookalikeInLine(line, { file, line: firstLine + index });
    if (error) throw error;
  }
}

function fixFor(reason: string): string {
  if (/duplicate/i.test(reason)) return "Write the key once, with all of its values.";
  if (/alias|tag/i.test(reason)) {
    return 'Put a value that starts with * or ! in quotes, as in "*". Aliases are not supported.';
  }
  if (/\btab/i.test(reason)) return "Indent with spaces.";
  return 'Indent nested keys and continued lines by two spaces, and put a value that holds ": " or " #" in quotes.';
}

/** Reads line numbers off the events that built the data, so that nothing is parsed twice. */
function outlineOf(
  events: readonly Event[],
  source: string,
  file: string | undefined,
  firstLine: number,
): Outline {
  let next = 1;
  let line = firstLine;
  let lineEnd = source.indexOf("\n");

  // Events come in source order, so one pass over the line ends is enough.
  function advanceTo(offset: number): number {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = source.indexOf("\n", lineEnd + 1);
    return line;
  }

  function readValue(): Outline {
    const event = events[next++];
    if (event?.type === EVENT_ID.SCALAR) {
      const { valueStart, valueEnd, style } = event;
      advanceTo(valueStart);
      const quoted = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
      if (quoted) return { line };
      if (lineEnd < 0 || valueEnd <= lineEnd) {
        const isNumeral = style === SCALAR_STYLE.PLAIN && /[\d+.-]/.test(source[valueStart] ?? "");
        return isNumeral ? { line, numeral: source.slice(valueStart, valueEnd) } : { line };
      }
      return { line, spill: { text: source.slice(valueStart, valueEnd), line } };
    }
    if (event?.type !== EVENT_ID.MAPPING && event?.type !== EVENT_ID.SEQUENCE) return { line };
    const children = new Map<string | number, Outline>();
    const outline = { line: advanceTo(event.start), children };
    for (let item = events[next]; item && item.type !== EVENT_ID.POP; item = events[next]) {
      const first = readValue();
      if (event.type === EVENT_ID.SEQUENCE) {
        children.set(children.size, first);
        continue;
      }
      const key = item.type === EVENT_ID.SCALAR ? getScalarValue(source, item) : "";
      const value = readValue();
      value.line = first.line;
      children.set(key, value);
    }
    next++;
    return outline;
  }

  const outline = readValue();
  // Past the POP of the first document. Keys in a second one would be dropped.
  if (next + 1 < events.length) {
    next += 2;
    const message = "A second YAML document starts here. Remove the --- or ... line above it.";
    throw PersonaError.of("invalid-yaml", message, { file, line: readValue().line });
  }
  return outline;
}
