import { randomUUID } from "node:crypto";
import { describeRule } from "@personakit/core";
import { authorsReason, type ProgramLimits } from "@personakit/core/internal";
import type { Block } from "../block.js";
import type { PushTarget } from "../git/push-targets.js";
import type { ShimCall } from "./shim-call.js";

const LONGEST_SHOWN = 160;

/** A program's words as a line for a message. */
export function showCommand(words: readonly string[]): string {
  const line = words.map((word) => (/^[\w@%+=:,./^~-]+$/.test(word) ? word : JSON.stringify(word)));
  const text = line.join(" ");
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/** Holds the programs that scripts start to the persona's shell denies and asks. */
export class CommandRules {
  readonly #limits: ProgramLimits;
  readonly #approvals = new Map<string, Set<string>>();

  constructor(limits: ProgramLimits) {
    this.#limits = limits;
  }

  /** Records a yes, and names it for one command. Commands that overlap do not share it. */
  approve(rule: string, line = ""): string {
    const approval = randomUUID();
    const seen = this.#limits.matchLine(line).map((match) => match.rule.text);
    this.#approvals.set(approval, new Set([rule, ...seen]));
    return approval;
  }

  /** The block of a call, or of one target of a push, if a rule stops it. */
  check({ words, cwd, approval }: ShimCall, target?: PushTarget): Block | undefined {
    const approved = this.#approvals.get(approval);
    const match = this.#limits
      .matchWords(target?.words ?? words, cwd)
      .find(({ verdict, rule }) => verdict === "deny" || !approved?.has(rule.text));
    if (!match) return undefined;
    const [command, rule] = [showCommand(words), match.rule.text];
    const [outcome, hint] =
      match.verdict === "deny"
        ? [
            "is denied by",
            `Leave that step out. Only taking ${rule} out of permissions.deny opens it.`,
          ]
        : ["needs approval under", "Run that command by itself, so that a person can approve it."];
    const subject = target
      ? `\`${command}\` ${target.effect}. That`
      : `A program ran \`${command}\`, which`;
    const reason = `${subject} ${outcome} ${describeRule(match.rule)}.${authorsReason(match.rule)}`;
    return {
      call: { tool: "Bash", input: { command } },
      decision: { verdict: "deny", rule, reason, hint },
    };
  }
}
