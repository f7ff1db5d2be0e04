import type { Word } from "../../words.js";
import type { Does, Program, ProgramCall, RunDetails } from "../program.js";

/** Each second reading doubles the work for nested runners, so only short commands get one. */
const MAX_AMBIGUOUS_WORDS = 16;

/** Runs the command that starts at operand `start`. An allow of the runner covers it. */
export function runOperands(
  call: ProgramCall,
  does: Does,
  start = 0,
  details: RunDetails = { implied: true },
): void {
  const run = ([name, ...args]: readonly Word[]) => {
    if (name !== undefined) does.runs([name.replace(/(?<=[^/])@[^/@]*$/, ""), ...args], details);
  };
  run(call.operands.slice(start));
  const last = call.options.at(-1);
  if (!last || last.spec || last.value !== undefined || call.beforeDashes === 0) return;
  // The first operand may be the value of that unlisted option.
  if (call.operands.length > MAX_AMBIGUOUS_WORDS)
    does.runsUnknown(`the command after ${last.name}`);
  else if (!call.operands[1]?.startsWith("-")) run(call.operands.slice(start + 1));
  else does.runs([...namesOf(call), ...call.operands.slice(1)], { implied: true });
}

function namesOf(call: ProgramCall): Word[] {
  return call.parent ? [...namesOf(call.parent), call.name] : [call.name];
}

/** A program or subcommand that runs its operands in a project's environment. */
export function runner(options: Program["options"] = {}): Program {
  return {
    syntax: "exact",
    optionsFirst: true,
    options,
    describe: (call, does) => runOperands(call, does),
  };
}

/** Runs a named script. Like any unknown program, it may be a wrapper. */
export function runsScriptFile([file, ...args]: readonly Word[], does: Does): void {
  if (!file) return;
  does.reads(file);
  does.mayRun(args);
}
