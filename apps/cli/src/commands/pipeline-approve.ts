import { answerGate, findRun } from "@personakit/pipeline";
import { loadTemporal, meetingOf, type TemporalFlags } from "../load-temporal.js";
import { quote } from "../quote.js";
import { print, printJson } from "../terminal.js";

/** `persona pipeline approve`: answers a gate, whether or not its run is going. */
export async function pipelineApprove(
  run: string,
  options: TemporalFlags & {
    readonly step?: string;
    readonly reject?: boolean;
    readonly json?: boolean;
  },
): Promise<void> {
  // With the server's address and an id, the run's folder may be on another machine.
  const found = options.temporal && !run.includes("/") ? undefined : findRun(run);
  const { dir = run, id = run, isGoing = true } = found ?? {};
  const meeting = meetingOf(options, found?.engine);
  const answer = { step: options.step, approved: !options.reject };
  const { approved } = answer;
  const step = meeting
    ? await (await loadTemporal(found?.root ?? ".")).answerGate(meeting, id, answer)
    : answerGate(dir, answer);
  if (options.json) printJson({ dir, step, approved });
  else {
    print(`${step}: ${approved ? "approved" : "not approved"}`);
    if (approved && !isGoing && !meeting)
      print(`The run is not going. Start it again with --resume ${quote(dir)}`);
  }
}
