import * as v from "valibot";
import {
  block,
  descriptive,
  duration,
  filled,
  list,
  MAX_ATTEMPTS,
  maybeFilled,
  nested,
  oneOf,
  orBlank,
  upTo,
} from "./values.js";

// Wave never reads what its compaction writes.
export const HANDOVER = block({ contract: nested, contracts: list, compaction: descriptive });

/** Wave's other kinds of contract. */
export const REFUSED_CONTRACTS = [
  "typescript_interface",
  "markdown_spec",
  "format",
  "source_diff",
  "spec_derived_test",
];

const COUNT_RULE = "a whole number, 0 or more";
const SHARE_RULE = "a number above 0, at most 1";
const count = v.optional(
  v.pipe(v.number(COUNT_RULE), v.integer(COUNT_RULE), v.minValue(0, COUNT_RULE)),
  0,
);
const texts = v.array(filled, "a list");

const COMMON = {
  type: oneOf(
    "json_schema",
    "non_empty_file",
    "test_suite",
    "agent_review",
    "llm_judge",
    "test_diff",
    "test_count_baseline",
  ),
  on_failure: v.optional(oneOf("fail", "warn", "continue", "skip", "rework", "rejected"), "fail"),
  // In Wave too, `on_failure` alone decides whether a contract blocks.
  must_pass: descriptive,
  validate: descriptive,
  rework_step: maybeFilled,
  max_retries: upTo(MAX_ATTEMPTS, { whole: true }),
  timeout: duration,
};

/** `json_schema`, `non_empty_file` and `test_suite`. */
export const CONTRACT = block({
  ...COMMON,
  source: maybeFilled,
  schema: nested,
  schema_path: maybeFilled,
  command: maybeFilled,
  dir: orBlank(filled),
});

export const JUDGEMENT = block({
  ...COMMON,
  source: maybeFilled,
  persona: maybeFilled,
  model: orBlank(filled),
  criteria: v.optional(texts),
  criteria_path: maybeFilled,
  threshold: v.optional(
    v.pipe(v.number(SHARE_RULE), v.gtValue(0, SHARE_RULE), v.maxValue(1, SHARE_RULE)),
  ),
  context: list,
  token_budget: count,
});

export const CONTEXT = block({
  source: oneOf("git_diff", "artifact"),
  artifact: maybeFilled,
  max_size: count,
  diff_base: orBlank(filled),
});

export const TEST_PATTERNS = {
  test_file_pattern: texts,
  test_func_pattern: v.pipe(filled, v.check(isRegExp, "a regular expression")),
};

function isRegExp(source: string): boolean {
  try {
    return !!new RegExp(source);
  } catch {
    return false;
  }
}

export const TEST_COUNT = block({
  ...COMMON,
  max_test_deletions: count,
  test_file_pattern: nested,
  test_func_pattern: nested,
  base_ref: orBlank(filled),
});
