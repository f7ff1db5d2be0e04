import type { Decision, Diagnostic, ToolCall } from "@personakit/core";

/** How a run ends. `rejected` means that a contract found the work is not to be done. */
export type RunStatus = "completed" | "failed" | "stopped" | "rejected";

/** How far a step got. `pending` never started. `skipped` lacked an artifact, or had nothing to run. */
export type StepStatus = RunStatus | "skipped" | "pending";

/**
 * What happens in a run. Each event is also a line of the audit log. `step` is the step's path in
 * the run: its id, or within a child or a loop something like `fix[17]/test#2`.
 */
export type PipelineEvent =
  | {
      readonly type: "run-started";
      readonly dir: string;
      readonly resumed: boolean;
      /** The pipeline's own steps that have yet to run. */
      readonly steps: readonly string[];
    }
  | { readonly type: "run-ended"; readonly status: RunStatus }
  | { readonly type: "warning"; readonly step?: string; readonly diagnostic: Diagnostic }
  | ({ readonly step: string } & (
      | { readonly type: "step-started"; readonly attempt: number; readonly model?: string }
      | { readonly type: "decision"; readonly call: ToolCall; readonly decision: Decision }
      | {
          readonly type: "handover";
          readonly from: string;
          readonly artifact: string;
          readonly to: string;
        }
      | { readonly type: "contract"; readonly contract: string; readonly problem?: string }
      | { readonly type: "artifact"; readonly name: string; readonly from: "file" | "reply" }
      | { readonly type: "retry"; readonly error: string; readonly delayMs: number }
      | { readonly type: "patch"; readonly path: string }
      | { readonly type: "items"; readonly over: number; readonly total: number }
      | { readonly type: "gate"; readonly message: string }
      | { readonly type: "step-ended"; readonly status: StepStatus; readonly error?: string }
    ));
