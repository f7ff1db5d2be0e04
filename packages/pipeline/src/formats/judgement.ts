import { didYouMean, type Located } from "@personakit/core/internal";
import type * as v from "valibot";
import type { Judgement } from "../model/contract.js";
import { ARTIFACTS_FOLDER, type Step } from "../model/pipeline.js";
import { CONTEXT, type JUDGEMENT } from "./contract-schema.js";
import type { Reader } from "./reader.js";

/** The files of a step that its contracts can name. */
export type StepFiles = Pick<Step, "inputs" | "outputs">;

const SHOWN_BYTES = 50_000;

/** An `agent_review` or an `llm_judge`. */
export function readJudgement(
  reader: Reader,
  node: Located,
  keys: v.InferOutput<typeof JUDGEMENT.schema> & Pick<Judgement, "type">,
  files: StepFiles,
): Judgement | undefined {
  const { type, persona, criteria_path, threshold } = keys;
  if (keys.token_budget > 0) {
    const message = "`token_budget` limits nothing. Use `timeout`, or the persona's `max_turns`.";
    reader.warn(node.at("token_budget"), "no-effect", message);
  }
  if (type === "agent_review" && threshold !== undefined) {
    return reader.fail(node.at("threshold"), "`threshold` goes with `type: llm_judge`.");
  }
  const fromFile = criteria_path ? reader.file(node.at("criteria_path")) : "";
  if (fromFile === undefined) return undefined;
  const criteria = [fromFile.trim(), ...(keys.criteria ?? [])].filter(Boolean);
  if (criteria.length === 0) {
    return reader.fail(node, "A judge needs `criteria`, or a `criteria_path` that is not empty.");
  }

  const context = reader.each(node.at("context"), (each) => readContext(reader, each, files));
  const written = keys.source ?? (context.length > 0 ? undefined : files.outputs[0]?.path);
  const path = written && reader.path(node.at("source"), written);
  // A step with no output is judged by its changes.
  const shown = path || context.length === 0 ? [{ path, bytes: SHOWN_BYTES }, ...context] : context;
  const model = keys.model ?? (type === "llm_judge" && !persona ? "cheapest" : undefined);
  return {
    type,
    persona: persona ?? "reviewer",
    model,
    criteria,
    threshold: threshold ?? 1,
    shown,
  };
}

function readContext(
  reader: Reader,
  node: Located,
  { inputs, outputs }: StepFiles,
): Judgement["shown"][number] | undefined {
  const context = reader.block(node, CONTEXT);
  if (!context) return undefined;
  const bytes = context.max_size || SHOWN_BYTES;
  warnOfBase(reader, node.at("diff_base"));
  if (context.source === "git_diff") return { bytes };
  const paths = new Map([
    ...inputs.flatMap(({ artifact, as }) =>
      [artifact, as].map((name) => [name, `${ARTIFACTS_FOLDER}/${as}`] as const),
    ),
    ...outputs.map(({ name, path }) => [name, path] as const),
  ]);
  const { artifact = "" } = context;
  const path = paths.get(artifact);
  if (path) return { path, bytes };
  const message = `\`artifact\` must name an input or an output of this step. ${didYouMean(artifact, [...paths.keys()])}`;
  return reader.fail(node, message);
}

/** A ref can be moved by the step whose work is checked, so none is the base. */
export function warnOfBase(reader: Reader, node: Located): void {
  if (!node.value) return;
  const message = `The work is compared with its workspace's start, which \`workspace.base\` sets, and not with ${node.value}.`;
  reader.warn(node, "no-effect", message);
}
