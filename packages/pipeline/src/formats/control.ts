import type { Located } from "@personakit/core/internal";
import * as v from "valibot";
import { type ChildCall, COLLECTED, COMPOSITION_LIMITS, type Control } from "../model/control.js";
import type { Output, Step } from "../model/pipeline.js";
import { nameOfPath } from "./artifacts.js";
import type { Reader } from "./reader.js";
import {
  block,
  descriptive,
  duration,
  filled,
  flag,
  list,
  maybeFilled,
  maybeText,
  names,
  oneOf,
  text,
  toMilliseconds,
  upTo,
} from "./values.js";

const SCALAR = "text, a number, true or false";
const scalar = v.pipe(v.union([text, v.number(), v.boolean()], SCALAR), v.transform(String));
const table = v.record(v.string(), scalar, "a block of `key: value` lines");
const asJson = v.pipe(
  v.array(v.unknown()),
  v.transform((items) => JSON.stringify(items)),
);

const CONFIG = block(
  {
    env: v.optional(table, {}),
    inject: names,
    extract: names,
    repository: maybeFilled,
    timeout: duration,
  },
  { stop_condition: "stop conditions", max_cycles: "graph loops" },
);
const ITERATE = block({
  over: v.union([filled, asJson], "a list, or text that gives a JSON array"),
  mode: v.optional(oneOf("sequential", "parallel"), "sequential"),
  max_concurrent: upTo(COMPOSITION_LIMITS.items, { whole: true }),
  on_failure: v.optional(oneOf("fail", "continue"), "fail"),
});
const AGGREGATE = block({
  from: filled,
  into: filled,
  strategy: v.optional(oneOf("merge_arrays", "concat", "reduce"), "merge_arrays"),
  key: maybeFilled,
});
const BRANCH = block({ on: filled, cases: table });
const LOOP = block({
  max_iterations: v.nonOptional(upTo(COMPOSITION_LIMITS.rounds, { whole: true })),
  until: maybeFilled,
  steps: list,
});
const GATE = block(
  {
    type: v.optional(text, "approval"),
    message: maybeText,
    prompt: maybeText,
    timeout: duration,
    auto: flag,
    choices: list,
    freeform: descriptive,
  },
  {
    default: "a default choice",
    pr_number: "other gates",
    repo: "other gates",
    branch: "other gates",
    interval: "other gates",
  },
);
const CHOICE = block({ label: descriptive, key: descriptive, target: maybeText });

const KINDS = ["loop", "branch", "aggregate", "gate", "pipeline"] as const;
/** Keys that only a step with a prompt or a script can use. */
const WORK_KEYS = `exec script persona model adapter workspace handover retry outputs
  output_artifacts thread fidelity rework_only token_scopes`.split(/\s+/);

/** The key that makes a step steer others, if it has one. */
export function controlKeyOf(step: Located): (typeof KINDS)[number] | undefined {
  const key = KINDS.find((each) => step.at(each).value !== undefined);
  return key ?? (step.at("iterate").value === undefined ? undefined : "pipeline");
}

/** A step that steers others, with the outputs that it makes itself. */
export function readControl(
  reader: Reader,
  step: Located,
  readInner: (node: Located) => Step | undefined,
): { exec: Control<Step>; outputs: Output[] } | undefined {
  const kind = controlKeyOf(step);
  const has = (key: string) => step.at(key).value !== undefined;
  const unused = [
    ...WORK_KEYS,
    ...KINDS.filter((each) => each !== kind),
    ...(kind === "pipeline" ? [] : ["iterate"]),
    ...(kind === "pipeline" || kind === "branch" ? [] : ["input", "config", "timeout_minutes"]),
  ];
  for (const key of unused.filter(has)) {
    reader.fail(
      step.at(key),
      `A step with \`${kind}\` cannot use \`${key}\`. Give that a step of its own.`,
    );
  }
  const only = (exec: Control<Step> | undefined) => exec && { exec, outputs: [] };
  const file = (name: string, path: string): Output[] => [
    { name, path, required: true, source: "file" },
  ];

  if (kind === "gate") return only(readGate(reader, step.at("gate")));
  if (kind === "aggregate") {
    const node = step.at("aggregate");
    const { from, into, strategy, key } = reader.block(node, AGGREGATE) ?? {};
    if (!from || !into || !strategy) return undefined;
    if (strategy === "reduce")
      return reader.refuse(node.at("strategy"), "strategy: reduce", "reducing");
    const path = reader.path(node.at("into"), into);
    const name = nameOfPath(path).replace(/\.\w+$/, "");
    return { exec: { type: "aggregate", from, strategy, key }, outputs: file(name, path) };
  }
  if (kind === "loop") {
    const loop = reader.block(step.at("loop"), LOOP);
    if (!loop) return undefined;
    if (!loop.steps?.length)
      return reader.fail(step.at("loop"), "A loop needs `steps`. One of them may be a `pipeline`.");
    const steps = reader.each(step.at("loop", "steps"), readInner);
    return only({ type: "loop", steps, rounds: loop.max_iterations, until: loop.until });
  }
  const call = readCall(reader, step);
  if (kind === "branch") {
    const branch = reader.block(step.at("branch"), BRANCH);
    return only(call && branch && { type: "branch", ...call, ...branch });
  }
  if (!has("pipeline"))
    return reader.fail(step, "`iterate` needs a `pipeline` to run for each item.");
  const exec =
    call && ({ type: "pipeline", name: String(step.at("pipeline").value), ...call } as const);
  if (!has("iterate")) return only(exec);
  const each = reader.block(step.at("iterate"), ITERATE);
  if (!exec || !each) return undefined;
  const atOnce = each.mode === "parallel" ? (each.max_concurrent ?? COMPOSITION_LIMITS.items) : 1;
  return {
    exec: { ...exec, iterate: { over: each.over, atOnce, onFailure: each.on_failure } },
    outputs: file(COLLECTED, `.agents/output/${COLLECTED}.json`),
  };
}

function readCall(reader: Reader, step: Located): ChildCall | undefined {
  const config = reader.block(step.at("config"), CONFIG);
  if (!config) return undefined;
  const { timeout, ...rest } = config;
  const minutes = Number(step.at("timeout_minutes").value ?? 0);
  const timeoutMs = timeout ? toMilliseconds(timeout) : Math.ceil(minutes * 60_000) || undefined;
  return { input: (step.at("input").value as string | null) ?? undefined, ...rest, timeoutMs };
}

function readGate(reader: Reader, node: Located): Control<Step> | undefined {
  const gate = reader.block(node, GATE);
  if (!gate) return undefined;
  if (gate.type !== "approval")
    return reader.refuse(node.at("type"), `type: ${gate.type}`, "a kind of gate");
  const targets = reader
    .each(node.at("choices"), (choice) => reader.block(choice, CHOICE)?.target)
    .filter((target) => target && target !== "_fail");
  const message = (gate.prompt ?? gate.message ?? "").trim();
  const timeoutMs = toMilliseconds(gate.timeout ?? "24h");
  return { type: "gate", message, timeoutMs, auto: gate.auto ?? false, targets };
}
