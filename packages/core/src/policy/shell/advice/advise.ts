import type { LineEffects } from "../../../shell/analysis/effects.js";
import type { CheckContext } from "../../checks/check.js";
import type { Decision } from "../../types.js";
import type { Judged } from "../line-judge.js";
import { milderForms, withExclusions } from "./rewrites.js";
import { toolInPlaceOf } from "./tool-in-place.js";

/** A longer command is not worth repeating in a hint. */
const LONGEST_REWRITE = 400;

/**
 * Adds a way that works to a line's refusal: another form of the command, which `passes` has
 * confirmed for the whole line, or another tool, which the policy has confirmed.
 */
export function advise(
  line: string,
  effects: LineEffects,
  { decision, command, rule, file }: Judged,
  context: CheckContext,
  passes: (line: string) => boolean,
): Decision {
  const source = (command ?? file)?.source;
  if (source === undefined) return decision;
  const { files } = context;
  let rewrites: (string | undefined)[] = [];
  if (source.length <= LONGEST_REWRITE) {
    if (file?.use.access === "read") rewrites = [withExclusions(file, effects, files)];
    else if (command && rule) rewrites = [...milderForms(command, rule, effects, files.project)];
  }
  const rewrite = rewrites.find(
    (each) => each !== undefined && each !== source && passes(line.replaceAll(source, () => each)),
  );
  if (rewrite) return { ...decision, hint: `This is allowed in its place: \`${rewrite}\`.` };

  const refused = command ?? effects.commands.findLast((each) => each.source === source);
  const tool = refused && toolInPlaceOf(refused, effects, context);
  return tool ? { ...decision, hint: `Use the ${tool} tool for this. ${decision.hint}` } : decision;
}
