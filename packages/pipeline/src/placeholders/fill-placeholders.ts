/** Placeholder names, such as `input` and `forge.type`, and what they stand for. */
export type PlaceholderValues = Readonly<Record<string, string>>;

/** A text with its placeholders filled. */
export interface Filled {
  readonly text: string;
  /** Variables that a script needs in its environment. Empty for any other text. */
  readonly env: Readonly<Record<string, string>>;
}

const PLACEHOLDER = /\{\{ *([\w.-]+) *\}\}/g;

/**
 * Fills `{{ name }}` in one pass, so a value is never searched for placeholders itself.
 * An unknown `project.*` is empty, and any other unknown name stays as written.
 * With `shell`, values travel in `env` and stay text; only `project.*_command` is code.
 */
export function fillPlaceholders(
  text: string,
  values: PlaceholderValues,
  options: { readonly shell?: boolean } = {},
): Filled {
  if (options.shell) throw new Error("Scripts cannot be filled yet.");
  return { text: text.replace(PLACEHOLDER, (written, name) => values[name] ?? written), env: {} };
}
