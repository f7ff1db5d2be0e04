import * as v from "valibot";

/** The keys of one kind of block. */
export interface Block<Entries extends v.ObjectEntries = v.ObjectEntries> {
  readonly schema: v.ObjectSchema<Entries, undefined>;
  /** Keys that Wave runs and we do not, each with the name of its feature. */
  readonly refused: Readonly<Record<string, string>>;
}

export function block<Entries extends v.ObjectEntries>(
  entries: Entries,
  refused: Block["refused"] = {},
): Block<Entries> {
  return { schema: v.object(entries), refused };
}

export const MAX_ATTEMPTS = 100;
/** Timers overflow after 24 days. */
export const MAX_MINUTES = 7 * 24 * 60;
const NAME_RULE = 'up to 100 letters, digits, "_", "." and "-", not starting with "." or "-"';
const DURATION_RULE = 'a time such as "500ms", "30s" or "2m"';

/** Names become file names. */
export const NAME = v.pipe(v.string(NAME_RULE), v.regex(/^\w[\w.-]{0,99}$/, NAME_RULE));
/** An amount and its unit. */
const DURATION_PART = /(\d{1,6}(?:\.\d{1,6})?)(ms|s|m|h)/g;

export const text = v.string("text");
export const filled = v.pipe(text, v.regex(/\S/, "text that is not empty"));
/** A key with nothing after it counts as left out. Not for one whose absence would drop a check. */
export const orBlank = (schema: v.GenericSchema<string>) =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
export const maybeText = orBlank(text);
export const maybeFilled = v.optional(filled);
export const flag = v.optional(v.boolean("true or false"));
export const list = v.optional(v.array(v.unknown(), "a list"));
export const names = v.optional(v.array(text, "a list, as in [one, two]"), []);
/** Read as a block of its own. */
export const nested = v.optional(v.unknown());
/** Describes the pipeline to people or to Wave's own interface, and changes no result. */
export const descriptive = v.optional(v.unknown());
export const duration = v.optional(
  v.pipe(
    v.string(DURATION_RULE),
    v.regex(new RegExp(`^(?:${DURATION_PART.source}){1,4}$`), DURATION_RULE),
  ),
);

export function oneOf<const Options extends readonly string[]>(...options: Options) {
  return v.picklist(options, `one of ${options.join(", ")}`);
}

export function upTo(max: number, { whole }: { whole: boolean }) {
  const rule = `a ${whole ? "whole " : ""}number above 0, at most ${max}`;
  const fits = (value: number) => value > 0 && value <= max && (!whole || Number.isInteger(value));
  return v.optional(v.pipe(v.number(rule), v.check(fits, rule)));
}

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The length of a `duration`. */
export function toMilliseconds(written: string): number {
  return [...written.matchAll(DURATION_PART)].reduce(
    (sum, [, amount, unit = ""]) => sum + Number(amount) * (UNIT_MS[unit] ?? 0),
    0,
  );
}
