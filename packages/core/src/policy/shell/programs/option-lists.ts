import type { OptionSpec, Program } from "./program.js";

const SPECS = {
  flag: {},
  text: { value: "text" },
  /** Text that must be attached, and may be left out. */
  attached: { value: "text", optional: true },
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
  executes: { executes: true },
  harmless: { harmless: true },
} as const satisfies Record<string, OptionSpec>;

/** Options by kind. Commas part the options, and spaces the spellings of one. */
export type OptionLists = Readonly<Partial<Record<keyof typeof SPECS, string>>>;

/** Spells out lists of options, for programs that have too many to give each a line. */
export function listOptions(...groups: OptionLists[]): NonNullable<Program["options"]> {
  const options: Record<string, OptionSpec> = {};
  for (const group of groups) {
    for (const [kind, list] of Object.entries(group)) {
      for (const key of list.split(",")) options[key.trim()] = SPECS[kind as keyof typeof SPECS];
    }
  }
  return options;
}
