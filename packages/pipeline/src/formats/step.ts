import type { Located } from "@personakit/core/internal";
import type * as v from "valibot";
import { COMPOSITION_LIMITS } from "../model/control.js";
import type { ModelTier, Step } from "../model/pipeline.js";
import { textsOf } from "../model/steps.js";
import { placeholdersIn, referenceIn } from "../placeholders/syntax.js";
import { readInputs, readOutputs } from "./artifacts.js";
import { readContracts } from "./contracts.js";
import { controlKeyOf, readControl } from "./control.js";
import { readOutcomes } from "./outcomes.js";
import type { Reader } from "./reader.js";
import { readRetry } from "./retry.js";
import { EXEC, STEP } from "./schema.js";
import { readWorkspace } from "./workspace.js";

const TIERS: readonly ModelTier[] = ["cheapest", "balanced", "strongest"];

/**
 * One step. One that is broken or uses an unsupported feature is left out, so it can
 * never run. `loops` has the ids in each loop around it.
 */
export function readStep(
  reader: Reader,
  node: Located,
  ids: ReadonlySet<string>,
  loops: readonly (readonly string[])[] = [],
): Step | undefined {
  if (loops.length > COMPOSITION_LIMITS.depth)
    return reader.fail(node, `Loops nest at most ${COMPOSITION_LIMITS.depth} deep.`, "too-deep");
  const refusals = reader.unsupported.length;
  const isRefused = () => reader.unsupported.length > refusals;
  const step = reader.block(node, STEP);
  if (!step) return undefined;
  const { id, type, persona, model, adapter, timeout_minutes, optional = false } = step;
  if (type && type !== "command" && type !== "prompt") {
    reader.refuse(node.at("type"), `type: ${type}`, "a kind of step");
  }
  if (adapter === "browser") reader.refuse(node.at("adapter"), "adapter: browser", "browser steps");
  const steers = controlKeyOf(node) !== undefined;
  const inner = () => [...loops, idsIn(node.at("loop", "steps")).map(([each]) => each)];
  const control = steers
    ? readControl(reader, node, (each) => readStep(reader, each, ids, inner()))
    : undefined;
  // A step with an unsupported feature may have no prompt or script.
  const exec = steers || (isRefused() && !step.exec) ? control?.exec : readExec(reader, node, step);
  const outputs = control?.outputs ?? readOutputs(reader, node);
  const inputs = readInputs(reader, node);
  const workspace = readWorkspace(reader, node.at("workspace"), ids);
  const contracts = readContracts(reader, node.at("handover"), { inputs, outputs });
  const retry = readRetry(reader, node.at("retry"), contracts);
  warnOfSkills(reader, node.at("skills"));
  if (!exec || isRefused()) return undefined;
  if (exec.type === "prompt" && !persona) {
    return reader.fail(node, `Step "${id}" has a prompt, so it needs a \`persona\`.`);
  }
  const misplaced = ["input", "config", ...(exec.type === "prompt" ? ["token_scopes"] : [])];
  for (const key of misplaced.filter((each) => !steers && node.at(each).value !== undefined)) {
    const owner =
      key === "token_scopes" ? "a script or a persona's file" : "`pipeline` or `branch`";
    reader.fail(node.at(key), `\`${key}\` does nothing here. It goes with ${owner}.`);
  }

  // A step must wait for those whose artifacts or workspace it takes. In a loop, a reference to a
  // later step means the round before.
  const { ref } = workspace;
  const texts = [...textsOf({ exec }), workspace.branch ?? "", workspace.base ?? ""];
  const referenced = texts
    .flatMap(placeholdersIn)
    .flatMap((name) => referenceIn(name, ids)?.step ?? [])
    .filter((each) => !loops[0]?.includes(each));
  const implied = [
    ...inputs.map(({ step }) => step),
    ...(ref && ref !== id && ids.has(ref) ? [ref] : []),
    ...referenced,
  ];
  const tier = TIERS.find((each) => each === model);
  return {
    id,
    line: node.outline.line,
    dependencies: [...new Set([...step.dependencies, ...implied])],
    persona,
    model: tier ? undefined : model,
    tier,
    adapter,
    timeoutMs: timeout_minutes && Math.ceil(timeout_minutes * 60_000),
    optional,
    exec,
    outputs,
    inputs,
    workspace,
    contracts,
    retry,
    outcomes: readOutcomes(reader, node.at("outcomes")),
    thread: step.thread,
    fidelity: step.fidelity,
    reworkOnly: step.rework_only || undefined,
    tokenScopes: step.token_scopes.length > 0 ? step.token_scopes : undefined,
  };
}

/** The ids in a list of steps, those in loops included, each with its place. */
export function idsIn(list: Located, depth = 0): (readonly [string, Located])[] {
  // YAML anchors can make a loop hold itself.
  const steps = Array.isArray(list.value) && depth <= COMPOSITION_LIMITS.depth ? list.value : [];
  return steps.flatMap((_, index) => {
    const id = list.at(index, "id");
    const inner = idsIn(list.at(index, "loop", "steps"), depth + 1);
    return typeof id.value === "string" ? [[id.value, id] as const, ...inner] : inner;
  });
}

/** Skills only add guidance, so a missing one is a warning and does not stop a run. */
export function warnOfSkills(reader: Reader, node: Located): void {
  if (node.value === undefined) return;
  const message =
    "`skills` installs nothing. A step has the skills that its host and persona give it.";
  reader.warn(node, "no-effect", message);
}

function readExec(
  reader: Reader,
  step: Located,
  { id, type, script, exec: written }: v.InferOutput<typeof STEP.schema>,
): Step["exec"] | undefined {
  if (type === "command" || script) {
    if (type === "command" && script && !written) return { type, script };
    return reader.fail(
      step,
      `To run a script, "${id}" needs \`type: command\`, \`script\` and no \`exec\`.`,
    );
  }
  const node = step.at("exec");
  const exec = reader.block(node, EXEC);
  if (!exec) return undefined;
  if (exec.type === "slash_command") {
    return reader.refuse(node.at("type"), "type: slash_command", "slash commands");
  }
  if (exec.type !== "prompt" && exec.type !== "command") {
    return reader.fail(node.at("type"), "`type` must be one of prompt, command.");
  }
  if (!exec.source && !exec.source_path) {
    return reader.fail(node, `Step "${id}" needs \`exec.source\` or \`exec.source_path\`.`);
  }
  const source = exec.source_path ? reader.file(node.at("source_path")) : exec.source;
  if (source === undefined) return undefined;
  return exec.type === "prompt" ? { type: "prompt", source } : { type: "command", script: source };
}
