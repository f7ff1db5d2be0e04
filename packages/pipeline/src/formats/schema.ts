import * as v from "valibot";
import {
  block,
  descriptive,
  duration,
  filled,
  flag,
  list,
  MAX_ATTEMPTS,
  MAX_MINUTES,
  maybeFilled,
  maybeText,
  NAME,
  names,
  nested,
  oneOf,
  orBlank,
  text,
  upTo,
} from "./values.js";

export const PIPELINE = block(
  {
    kind: v.optional(v.literal("WavePipeline", "WavePipeline")),
    apiVersion: descriptive,
    description: maybeText,
    metadata: nested,
    input: nested,
    steps: v.pipe(v.array(v.unknown(), "a list"), v.nonEmpty("a list of at least one step")),
    requires: nested,
    skills: nested,
    pipeline_outputs: nested,
    chat_context: descriptive,
  },
  { hooks: "hooks", max_step_visits: "graph loops" },
);

export const METADATA = block({
  name: descriptive,
  description: maybeText,
  release: descriptive,
  category: descriptive,
  disabled: flag,
});

export const PIPELINE_INPUT = block({
  source: maybeText,
  default: maybeText,
  type: descriptive,
  example: descriptive,
  schema: descriptive,
});

export const PIPELINE_OUTPUT = block({
  step: filled,
  artifact: filled,
  field: maybeFilled,
  type: descriptive,
});

export const REQUIRES = block({ tools: names, skills: nested });

export const STEP = block(
  {
    id: NAME,
    description: descriptive,
    type: maybeText,
    persona: maybeFilled,
    dependencies: names,
    model: orBlank(filled),
    adapter: orBlank(filled),
    timeout_minutes: upTo(MAX_MINUTES, { whole: false }),
    optional: flag,
    exec: nested,
    script: maybeFilled,
    outputs: list,
    output_artifacts: list,
    inputs: list,
    memory: nested,
    workspace: nested,
    handover: nested,
    retry: nested,
    skills: nested,
    outcomes: nested,
    max_concurrent_agents: descriptive,
    thread: orBlank(filled),
    fidelity: v.optional(oneOf("full", "compact", "summary", "fresh")),
    rework_only: flag,
    token_scopes: names,
    pipeline: maybeFilled,
    input: maybeText,
    config: nested,
    iterate: nested,
    aggregate: nested,
    loop: nested,
    branch: nested,
    gate: nested,
  },
  {
    edges: "graph edges",
    max_visits: "graph loops",
    strategy: "matrix steps",
    permissions: "step permissions",
  },
);

export const EXEC = block(
  { type: v.optional(text, "prompt"), source: maybeFilled, source_path: maybeFilled },
  { command: "slash commands", args: "slash commands" },
);

export const OUTPUT = block({
  name: NAME,
  path: maybeFilled,
  type: descriptive,
  required: flag,
  source: v.optional(oneOf("file", "stdout"), "file"),
});

export const INPUT = block({
  from: filled,
  artifact: filled,
  as: v.optional(NAME),
  optional: flag,
});

export const MEMORY = block({ strategy: v.optional(text, "fresh"), inject_artifacts: list });

export const INJECTED = block(
  {
    step: maybeFilled,
    artifact: filled,
    as: v.optional(NAME),
    optional: flag,
    type: descriptive,
    schema_path: maybeFilled,
  },
  { pipeline: "artifacts of other pipelines" },
);

export const WORKSPACE = block(
  {
    type: v.optional(oneOf("copy", "worktree"), "copy"),
    branch: orBlank(filled),
    base: orBlank(filled),
    ref: maybeFilled,
    mount: list,
    mounts: list,
  },
  { root: "workspace roots" },
);

export const MOUNT = block({
  path: maybeFilled,
  source: maybeFilled,
  target: maybeFilled,
  mode: v.optional(oneOf("readonly", "readwrite"), "readonly"),
  subset_from: maybeFilled,
});

export const OUTCOME = block({
  type: oneOf("pr", "issue", "url", "deployment", "file", "artifact"),
  extract_from: filled,
  json_path: maybeFilled,
  json_path_label: maybeFilled,
  label: maybeFilled,
});

export const RETRY = block(
  {
    policy: v.optional(oneOf("none", "standard", "aggressive", "patient")),
    max_attempts: upTo(MAX_ATTEMPTS, { whole: true }),
    backoff: v.optional(oneOf("fixed", "linear", "exponential")),
    base_delay: duration,
    max_delay: duration,
    on_failure: v.optional(text, "fail"),
    rework_step: maybeFilled,
  },
  { no_escalate: "retries on the same tier" },
);
