/** A check of a step's work. `source` and `dir` are relative to the workspace. */
export type Contract = ContractKind & {
  /**
   * `fail` fails the attempt. `warn` reports and goes on. `skip` also drops the later contracts.
   * `rejected` ends the run, as work that is not to be done. `rework` hands the work to `rework.step`.
   */
  readonly onFailure: "fail" | "warn" | "skip" | "rejected" | "rework";
  /** With no `step`, the step itself tries again. */
  readonly rework?: { readonly step?: string | undefined; readonly rounds: number } | undefined;
  readonly timeoutMs?: number | undefined;
};

/** What a contract checks. */
export type ContractKind =
  | { readonly type: "json_schema"; readonly source: string; readonly schema: JsonSchema }
  | { readonly type: "non_empty_file"; readonly source: string }
  | { readonly type: "test_suite"; readonly command: string; readonly dir: string }
  | Judgement
  | TestCount;

/** A JSON Schema that has been read, but perhaps does not compile. */
export type JsonSchema = Readonly<Record<string, unknown>>;

/** A persona that is asked one question on a step's behalf, and may only read. */
export interface Adviser {
  readonly persona: string;
  /** A name or a tier. */
  readonly model?: string | undefined;
}

/** `agent_review` asks for one verdict, and `llm_judge` for one on each criterion. */
export interface Judgement extends Adviser {
  readonly type: "agent_review" | "llm_judge";
  readonly criteria: readonly string[];
  /** The share of an `llm_judge`'s criteria that must pass. */
  readonly threshold: number;
  /** What the judge is shown. With no `path`, the changes since the workspace began. */
  readonly shown: readonly { readonly path?: string | undefined; readonly bytes: number }[];
}

/** Limits how far the number of tests may fall since the workspace began. */
export interface TestCount {
  readonly type: "test_diff" | "test_count_baseline";
  readonly maxDeletions: number;
  /** Git pathspecs, in place of each language's usual test files. */
  readonly files?: readonly string[] | undefined;
  /** A regular expression for a line that declares a test, in place of each language's own. */
  readonly declaration?: string | undefined;
}

/** Whether a persona decides the contract. */
export function isJudgement<Kind extends ContractKind>(kind: Kind): kind is Kind & Judgement {
  return kind.type === "agent_review" || kind.type === "llm_judge";
}
