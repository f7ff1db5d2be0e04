import { describeRule } from "../../persona/rules/describe-rule.js";
import { isNegated } from "../../persona/rules/path-pattern.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { LineEffects, ShellCommand } from "../../shell/analysis/effects.js";
import { RUN_TIME_SCRIPT } from "../../shell/programs/program.js";
import { fillUnknown, isKnown, UNKNOWN_NAME } from "../../shell/words.js";
import { authorsReason, deny, excerpt, summarize } from "../decision.js";
import type { Grant } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { nearestRules } from "./advice/nearest-rules.js";
import type { Uncovered } from "./command-grant.js";

const GLUE =
  "Beside an allowed command you may also use cd, echo and filters such as head, grep and wc on a pipe.";

const SCRIPT_HINT = `Print the value first and write it out, or use awk -v n="$n" '…' or GNU's sed --sandbox -e "…".`;

/** A piece of a line, quoted for a message. */
export function quoted(source: string): string {
  return `\`${excerpt(source)}\``;
}

/** Names a command, and the one that runs it. */
export function describeCommand({ source, words, runner }: ShellCommand): string {
  const own = fillUnknown(words.join(" "), "…");
  return runner ? `${quoted(own)} (run by ${quoted(runner.source)})` : quoted(source);
}

/** What would work instead of a command that a deny matches. */
export function deniedCommandHint(
  { words, source }: ShellCommand,
  { except }: Rule,
  { commands }: LineEffects,
): string {
  if (except)
    return `It may run when every file that it touches is written out and lies in ${summarize(except)}.`;
  if (!words.every(isKnown))
    return "It has a word that is known only at run time and could match. Write that word out.";
  const hasOthers = commands.some((other) => other.source !== source && !other.glue);
  const next = hasOthers
    ? "Nothing in the line has run: send it again without that command."
    : "Go on without it.";
  return `${next} If the work needs it, ask the user to run it.`;
}

/** The refusal of a line that an allow list does not cover. */
export function uncovered(
  grant: Grant,
  { command, closest, missing, key: longKey }: Uncovered,
): Decision {
  const { key, hint, reasons } = grant;
  if (!command) return deny(key, "The line runs no command.", hint);
  const subject = describeCommand(command);
  if (closest && longKey) {
    const [problem, cure] =
      longKey === "except"
        ? [
            "may touch a file that is left out of",
            closest.except?.every(isNegated)
              ? `Write each path out, and keep to ${summarize(closest.except.map((each) => each.slice(1)))}.`
              : "Write each path out, and leave those alone.",
          ]
        : [
            "may run more than once in this line, which would pass the count of",
            "Make one call for each time that it runs.",
          ];
    return deny(
      closest.text,
      `${subject} ${problem} ${describeRule(closest)}.${authorsReason(closest)}`,
      cure,
    );
  }
  if (closest && missing === undefined) {
    const reason = `${subject} has a word from another command, which could be an option that writes or executes. ${closest.text} does not cover that.`;
    return deny(closest.text, reason, "Write the word out, or put it in quotes after `--`.");
  }
  if (closest && missing === RUN_TIME_SCRIPT) {
    const reason = `${subject} has text in its script that is known only at run time, and could add a command that writes or executes. ${closest.text} does not cover that.`;
    return deny(closest.text, reason, SCRIPT_HINT);
  }
  if (closest && typeof missing === "string") {
    const what = excerpt(fillUnknown(missing, "…"));
    const reason = `${subject} can run other code through ${what}, which ${closest.text} does not spell.`;
    return deny(closest.text, reason, `Run it without ${what}.`);
  }
  const glue = command.glue ? "It may run only beside an allowed command." : GLUE;
  const script = command.executes.includes(RUN_TIME_SCRIPT) ? ` ${SCRIPT_HINT}` : "";
  return deny(
    key,
    `${subject} matches nothing in ${key}.${reasons}`,
    `${nearestRules(grant, command)} ${glue}${script}`,
  );
}

type ZshDifferences = LineEffects["zshDifferences"];

/** The refusal of a line whose effects in zsh are not known. */
export function uncheckedInZsh(
  rule: string,
  { source, does, cure }: ZshDifferences[number],
): Decision {
  const reason = `The shell may be zsh, so ${quoted(source)} cannot be checked against ${rule}: zsh ${does}.`;
  return deny(rule, reason, cure);
}

/** Says that a decision is about zsh's reading of a line, and how to make both shells agree. */
export function asZshReads(decision: Decision, differences: ZshDifferences): Decision {
  const all = (key: "does" | "cure") => [...new Set(differences.map((found) => found[key]))];
  return {
    ...decision,
    reason: `The shell may be zsh, which ${all("does").join(", and ")}. ${decision.reason}`,
    hint: all("cure").join(" "),
  };
}

/** Says which part of the line a decision about a file or host comes from. */
export function within(source: string, decision: Decision | undefined): Decision | undefined {
  return (
    decision && {
      ...decision,
      reason: `In ${quoted(source)}: ${decision.reason.replaceAll(UNKNOWN_NAME, "…")}`,
    }
  );
}
