import type { OptionSpec, Program } from "./program.js";

const SPECS = {
  flag: {},
  text: { value: "text" },
  /** Text that must be attached, and may be left out. */
  attached: { value: "text", optional: true },
  /** A name and a value, as two words. */
  pair: { value: "text", extra: 1 },
  read: { value: "read" },
  write: { value: "write" },
  edit: { value: "edit" },
  url: { value: "url" },
  script: { value: "script" },
  chdir: { value: "chdir" },
  /** Its value picks code to run. */
  code: { value: "text", executes: true },
  /** Its value is a file of code, or of settings that can run some. */
  codeFile: { value: "read", executes: true },
  /** Its value shapes a write that `describe` reports. */
  target: { value: "text", writes: true },
  attachedRead: { value: "read", optional: true },
  attachedTarget: { value: "text", optional: true, writes: true },
  /** It takes no value, and causes a write that `describe` reports. */
  writes: { writes: true },
  executes: { executes: true },
  harmless: { harmless: true },
} as const satisfies Record<string, OptionSpec>;

type Options = NonNullable<Program["options"]>;

/** Options by kind. Commas part the options, and spaces the spellings of one. */
export type OptionLists = Readonly<Partial<Record<keyof typeof SPECS, string>>>;

/** Lists by kind. A key that starts with a dash is one option, as in `Program["options"]`. */
type Group = (OptionLists & { readonly [spellings: `-${string}`]: Options[string] }) | Options;

function spellOut(groups: readonly (Group | OptionLists | undefined)[]): Options {
  const options: Record<string, Options[string]> = {};
  for (const [key, value] of groups.flatMap((group) => Object.entries(group ?? {}))) {
    if (key.startsWith("-")) options[key] = value;
    else
      for (const spellings of String(value).split(","))
        options[spellings.trim()] = SPECS[key as keyof typeof SPECS];
  }
  return options;
}

/**
 * Joins groups of options. Most runs use few programs, so the lists are split only when the result
 * is first read: pass it on as a group, since spreading it reads it.
 */
export function listOptions(...groups: (Group | OptionLists | undefined)[]): Options {
  let options: Options | undefined;
  const all = () => (options ??= spellOut(groups));
  return new Proxy(
    {},
    {
      get: (_, key) => Reflect.get(all(), key),
      has: (_, key) => key in all(),
      ownKeys: () => Reflect.ownKeys(all()),
      getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(all(), key),
    },
  );
}
