/** Placeholder names, such as `input` and `forge.type`, and what they stand for. */
export type PlaceholderValues = Readonly<Record<string, string>>;

/** `{{ name }}`. */
export const PLACEHOLDER = /\{\{ *([\w.-]+) *\}\}/g;

/** The names of the placeholders in a text. */
export function placeholdersIn(text: string): string[] {
  return Array.from(text.matchAll(PLACEHOLDER), ([, name = ""]) => name);
}

/** What a placeholder stands for. An unset `project.*` or `env.*` is empty. */
export function lookUp(name: string, values: PlaceholderValues): string | undefined {
  if (Object.hasOwn(values, name)) return values[name];
  return /^(?:project|env)\./.test(name) ? "" : undefined;
}

/** Fills a text in one pass, so a value is never searched itself. An unknown name stays as written. */
export function fillText(text: string, values: PlaceholderValues): string {
  return text.replace(PLACEHOLDER, (written, name) => lookUp(name, values) ?? written);
}

/** A placeholder for the content of a step's output. */
export interface Reference {
  readonly step: string;
  /** `STEP.out.NAME` names its artifact at the start of `rest`. `STEP.output` means the first that fits. */
  readonly isNamed: boolean;
  /** What follows, without the first dot. */
  readonly rest: string;
}

/** Reads a placeholder's name as a reference to one of the steps, if it is one. */
export function referenceIn(
  name: string,
  ids: { has(id: string): boolean },
): Reference | undefined {
  const [, step = "", form, rest = ""] = /^(.+?)\.(out|output)(?:\.(.+))?$/.exec(name) ?? [];
  return form && ids.has(step) ? { step, isNamed: form === "out", rest } : undefined;
}

/** The words of a text that could be paths or variables. */
export function wordsIn(text: string): string[] {
  const words = text.match(/[\w./-]+/g) ?? [];
  // What stands before `.agents/`, such as `./` or the `-` of `${X:-…}`, is no part of the path.
  const plain = (word: string) => word.slice(Math.max(word.indexOf(".agents/"), 0));
  return [...new Set(words.map((word) => plain(word).replace(/\.$/, "")))];
}
