import { answerGate, findRun } from "@personakit/pipeline";
import { quote } from "../quote.js";
import { print, printJson } from "../terminal.js";

/** `persona pipeline approve`: answers a gate, whether or not its run is going. */
export function pipelineApprove(
  run: string,
  options: { readonly step?: string; readonly reject?: boolean; readonly json?: boolean },
): void {
  const { dir, isGoing } = findRun(run);
  const approved = !options.reject;
  const step = answerGate(dir, { step: options.step, approved });
  if (options.json) printJson({ dir, step, approved });
  else {
    print(`${step}: ${approved ? "approved" : "not approved"}`);
    if (approved && !isGoing)
      print(`The run is not going. Start it again with --resume ${quote(dir)}`);
  }
}
