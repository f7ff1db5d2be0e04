import type { Project } from "../../paths/project.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { LineEffects, ShellCommand } from "../../shell/analysis/effects.js";
import type { FindProgram } from "../../shell/programs/program.js";
import { CommandExceptions } from "./command-exceptions.js";
import { CommandRestrictions } from "./command-restrictions.js";

/** A rule, and the command or the piece of text that it matches. */
export type LineMatch = { readonly rule: Rule } & (
  | { readonly command: ShellCommand }
  | { readonly text: string }
);

/** Shell denies, or shell asks, over a whole line and with their exceptions. */
export class LineRestrictions {
  /** Rules with the same exceptions are matched together. */
  readonly #groups: { commands: CommandRestrictions; except: CommandExceptions | undefined }[];

  constructor(rules: readonly Rule[], programs: FindProgram, project: Project) {
    const groups = new Map<string | undefined, [Rule, ...Rule[]]>();
    for (const rule of rules) {
      const key = rule.except?.join("\0");
      if (!groups.get(key)?.push(rule)) groups.set(key, [rule]);
    }
    this.#groups = [...groups.values()].map((group) => ({
      commands: new CommandRestrictions(group, programs, project.home),
      except: group[0].except && new CommandExceptions(group[0], false, project),
    }));
  }

  /** A rule that one of the commands matches, or with `asWritten` a part of the line's text. */
  find(effects: LineEffects, asWritten: boolean): LineMatch | undefined {
    for (const { commands: rules, except } of this.#groups) {
      let checked: string | undefined;
      let isLifted = false;
      for (const command of effects.commands) {
        const isNewText = asWritten && command.source !== checked;
        const rule = rules.find(command) ?? (isNewText && rules.findInText(command.source));
        checked = command.source;
        if (!rule) continue;
        if (!except?.coverAll(command, effects)) return { rule, command };
        isLifted = true;
      }
      // The text of a line starts like its first command, which may be one that is excepted.
      for (const text of asWritten && !isLifted ? effects.texts : []) {
        const rule = text === checked ? undefined : rules.findInText(text);
        if (rule) return { rule, text };
      }
    }
    return undefined;
  }
}
