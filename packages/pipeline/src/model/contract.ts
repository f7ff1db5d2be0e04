/** A check of a step's work. `source` and `dir` are relative to the workspace. */
export type Contract = (
  | {
      readonly type: "json_schema";
      readonly source: string;
      readonly schema: Readonly<Record<string, unknown>>;
    }
  | { readonly type: "non_empty_file"; readonly source: string }
  | { readonly type: "test_suite"; readonly command: string; readonly dir: string }
) & {
  /**
   * `fail` fails the attempt. `warn` reports and goes on. `skip` also drops the later contracts.
   * `rejected` ends the run, as work that is not to be done. `rework` hands the work to `rework.step`.
   */
  readonly onFailure: "fail" | "warn" | "skip" | "rejected" | "rework";
  /** With no `step`, the step itself tries again. */
  readonly rework?: { readonly step?: string | undefined; readonly rounds: number } | undefined;
};
