import {
  createTally,
  type Decision,
  PersonaError,
  parseCall,
  type ToolCall,
} from "@personakit/core";
import { checkAsRun, countingCheck } from "@personakit/core/internal";
import { EXIT } from "../exit-codes.js";
import { openPolicy, type PersonaOptions } from "../open-persona.js";
import { readCalls } from "../read-calls.js";
import { drained, print, printError, printJson, printProse } from "../terminal.js";

interface CheckOptions extends PersonaOptions {
  readonly stdin?: boolean;
  readonly json?: boolean;
}

const COLOURS = { allow: "green", ask: "yellow", deny: "red" } as const;
const DETAIL = { text: " ".repeat(7) };
const LINE_HINT = 'Write one call a line, such as {"tool":"Read","input":{"file_path":"a.txt"}}.';

function printDecision(subject: string, decision: Decision, { json }: CheckOptions): void {
  const { verdict, rule, reason, hint, input } = decision;
  if (json) {
    printJson({ verdict, rule, reason, hint, input });
    return;
  }
  print(`  ${subject}`, { text: verdict.padEnd(5), style: COLOURS[verdict] });
  if (verdict !== "allow") printProse(reason, DETAIL);
  if (rule !== null) printProse(`rule: ${rule}`, DETAIL);
  if (hint !== null) printProse(`hint: ${hint}`, DETAIL);
}

/** `persona check`: prints a decision for each call. Towards `max_calls`, they are one run. */
export async function check(
  persona: string,
  written: readonly string[],
  options: CheckOptions,
): Promise<void> {
  if (Boolean(options.stdin) === written.length > 0) {
    throw PersonaError.of(
      "bad-usage",
      "Give either calls, such as 'Read(src/app.ts)', or --stdin. See \"persona check --help\".",
    );
  }
  const judge = countingCheck({ check: checkAsRun(openPolicy(persona, options)) }, createTally());
  const cwd = process.cwd();
  let status: number = EXIT.ok;

  function decide(subject: string, call: ToolCall): void {
    const { decision } = judge({ ...call, cwd });
    if (decision.verdict !== "allow") status = Math.max(status, EXIT.refused);
    printDecision(subject, decision, options);
  }

  // All are parsed first, so that a typo gives an error and no partial results.
  const calls = written.map((text) => ({ text, call: parseCall(text) }));
  for (const { text, call } of calls) decide(text, call);

  for await (const line of options.stdin ? readCalls(process.stdin) : []) {
    if ("call" in line) {
      decide(options.json ? "" : JSON.stringify(line.call), line.call);
    } else {
      // A bad line still gets an answer, so that answers stay aligned with calls.
      const reason = line.problem;
      printDecision(
        "(bad line)",
        { verdict: "deny", rule: null, reason, hint: LINE_HINT },
        options,
      );
      if (options.json) printError(`error: ${reason} ${LINE_HINT}`);
      status = EXIT.badInput;
    }
    await drained();
  }
  process.exitCode = status;
}
