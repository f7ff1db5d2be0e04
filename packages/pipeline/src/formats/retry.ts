import type { Located } from "@personakit/core/internal";
import type { Contract } from "../model/contract.js";
import type { Retry } from "../model/pipeline.js";
import type { Reader } from "./reader.js";
import { RETRY } from "./schema.js";
import { toMilliseconds } from "./values.js";

const POLICIES = {
  none: { attempts: 1, base: "1s", cap: "30s" },
  standard: { attempts: 3, base: "1s", cap: "30s" },
  aggressive: { attempts: 5, base: "200ms", cap: "30s" },
  patient: { attempts: 3, base: "5s", cap: "90s" },
};

const GROWTH = {
  fixed: () => 1,
  linear: (retry: number) => retry + 1,
  exponential: (retry: number) => 2 ** retry,
};

/** A step's `retry`. Explicit values override those of its named policy. */
export function readRetry(reader: Reader, node: Located, contracts: readonly Contract[]): Retry {
  const retry = reader.block(node, RETRY);
  if (!retry) return { attempts: 1, delays: [] };
  const reworkStep = retry.on_failure === "rework" ? retry.rework_step : undefined;
  if (retry.on_failure === "rework" && !reworkStep) {
    reader.fail(node.at("on_failure"), "Name the step that does the rework, in `rework_step`.");
  } else if (retry.on_failure !== "fail" && !reworkStep) {
    reader.refuse(node.at("on_failure"), `on_failure: ${retry.on_failure}`, "failure routing");
  }
  const policy = POLICIES[retry.policy ?? "none"];
  // A contract that names no other step for its rework has this one try again.
  const ownRounds = contracts.map(({ rework }) => (rework && !rework.step ? rework.rounds : 0));
  const attempts = Math.max(retry.max_attempts ?? policy.attempts, ...ownRounds.map((n) => n + 1));
  const grow = GROWTH[retry.backoff ?? (retry.policy ? "exponential" : "linear")];
  const base = toMilliseconds(retry.base_delay ?? policy.base);
  const cap = retry.max_delay
    ? toMilliseconds(retry.max_delay)
    : Math.max(base, toMilliseconds(policy.cap));
  const delays = Array.from({ length: attempts - 1 }, (_, n) => Math.min(base * grow(n), cap));
  return { attempts, delays, reworkStep };
}
