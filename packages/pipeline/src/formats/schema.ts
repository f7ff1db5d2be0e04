import * as v from "valibot";

/** The keys of one kind of block. */
export interface Block<Entries extends v.ObjectEntries = v.ObjectEntries> {
  readonly schema: v.ObjectSchema<Entries, undefined>;
  /** Keys that Wave runs and we do not, each with the name of its feature. */
  readonly refused: Readonly<Record<string, string>>;
}

function block<Entries extends v.ObjectEntries>(
  entries: Entries,
  refused: Block["refused"] = {},
): Block<Entries> {
  return { schema: v.object(entries), refused };
}

const MAX_ATTEMPTS = 100;
/** Timers overflow after 24 days. */
const MAX_MINUTES = 7 * 24 * 60;
const NAME_RULE = 'up to 100 letters, digits, "_", "." and "-", not starting with "." or "-"';
const DURATION_RULE = 'a time such as "500ms", "30s" or "2m"';

/** Names become file names. */
export const NAME = v.pipe(v.string(NAME_RULE), v.regex(/^\w[\w.-]{0,99}$/, NAME_RULE));
/** An amount and its unit. */
export const DURATION_PART = /(\d{1,6}(?:\.\d{1,6})?)(ms|s|m|h)/g;

const text = v.string("text");
const filled = v.pipe(text, v.regex(/\S/, "text that is not empty"));
/** A key with nothing after it counts as left out. Not for one whose absence would drop a check. */
const orBlank = (schema: v.GenericSchema<string>) =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
const maybeText = orBlank(text);
const maybeFilled = v.optional(filled);
const flag = v.optional(v.boolean("true or false"));
const list = v.optional(v.array(v.unknown(), "a list"));
const names = v.optional(v.array(text, "a list, as in [one, two]"), []);
/** Read as a block of its own. */
const nested = v.optional(v.unknown());
/** Describes the pipeline to people or to Wave's own interface, and changes no result. */
const descriptive = nested;
const duration = v.optional(
  v.pipe(
    v.string(DURATION_RULE),
    v.regex(new RegExp(`^(?:${DURATION_PART.source}){1,4}$`), DURATION_RULE),
  ),
);

function oneOf<const Options extends readonly string[]>(...options: Options) {
  return v.picklist(options, `one of ${options.join(", ")}`);
}

function upTo(max: number, { whole }: { whole: boolean }) {
  const rule = `a ${whole ? "whole " : ""}number above 0, at most ${max}`;
  const fits = (value: number) => value > 0 && value <= max && (!whole || Number.isInteger(value));
  return v.optional(v.pipe(v.number(rule), v.check(fits, rule)));
}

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
    pipeline_outputs: descriptive,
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
    outcomes: descriptive,
    max_concurrent_agents: descriptive,
  },
  {
    pipeline: "sub-pipelines",
    input: "sub-pipelines",
    config: "sub-pipelines",
    iterate: "iteration",
    aggregate: "aggregation",
    loop: "loops",
    branch: "branching",
    gate: "gates",
    edges: "graph edges",
    max_visits: "graph loops",
    strategy: "matrix steps",
    thread: "shared conversations",
    fidelity: "shared conversations",
    rework_only: "rework",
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

export const HANDOVER = block({ contract: nested, contracts: list }, { compaction: "compaction" });

/** Wave's other kinds of contract. */
export const REFUSED_CONTRACTS = [
  "agent_review",
  "llm_judge",
  "test_diff",
  "test_count_baseline",
  "typescript_interface",
  "markdown_spec",
  "format",
];

export const CONTRACT = block(
  {
    type: oneOf("json_schema", "non_empty_file", "test_suite"),
    source: maybeFilled,
    schema: nested,
    schema_path: maybeFilled,
    command: maybeFilled,
    dir: orBlank(filled),
    on_failure: v.optional(oneOf("fail", "warn", "continue", "skip", "rework", "rejected"), "fail"),
    // In Wave too, `on_failure` alone decides whether a contract blocks.
    must_pass: descriptive,
    validate: descriptive,
  },
  { timeout: "contract timeouts", max_retries: "contract retries", rework_step: "rework" },
);

export const RETRY = block(
  {
    policy: v.optional(oneOf("none", "standard", "aggressive", "patient")),
    max_attempts: upTo(MAX_ATTEMPTS, { whole: true }),
    backoff: v.optional(oneOf("fixed", "linear", "exponential")),
    base_delay: duration,
    max_delay: duration,
    on_failure: v.optional(text, "fail"),
  },
  { rework_step: "rework", no_escalate: "retries on the same tier" },
);
