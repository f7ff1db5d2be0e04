import type { OptionSpec, Role } from "./program.js";

const SPECS = {
  flag: {},
  text: { value: "text" },
  /** Text that must be attached, and may be left out. */
  attached: { value: "text", optional: true },
  /** A name and a value, as two words. */
  pair: { value: "text", extra: 1 },
  read: { value: "read" },
  list: { value: "list" },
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

/**
 * A program's options, by kind: `{ write: "-o --output", flag: "-q --quiet, -v" }`. Commas separate
 * the options, and spaces the spellings of one. An option that fits no kind is a key of its own.
 */
export type OptionLists = { readonly [Kind in keyof typeof SPECS]?: string } & {
  readonly [spellings: `-${string}`]: OptionSpec | Role | "flag";
};

/** Option lists, or several to join. Of two entries for one option, the later wins. */
export type Options =
  | OptionLists
  | Readonly<Record<string, OptionSpec | Role | "flag">>
  | readonly (Options | undefined)[];

/** Each option's spellings, separated by spaces, with what it does. */
export function listOptions(options: Options = {}): [spellings: string, spec: OptionSpec][] {
  if (Array.isArray(options)) return options.flatMap((lists) => listOptions(lists));
  const specOf = (kind: string): OptionSpec => {
    if (Object.hasOwn(SPECS, kind)) return SPECS[kind as keyof typeof SPECS];
    throw new Error(`"${kind}" is no kind of option. Use one of ${Object.keys(SPECS).join(", ")}`);
  };
  return Object.entries(options).flatMap(([key, value]): [string, OptionSpec][] => {
    if (typeof value !== "string") return value ? [[key, value]] : [];
    if (Object.hasOwn(SPECS, value) || key.startsWith("-")) return [[key, specOf(value)]];
    return value.split(",").map((spellings) => [spellings.trim(), specOf(key)]);
  });
}
