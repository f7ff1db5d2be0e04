import type { Located } from "@personakit/core/internal";
import type { Retry } from "../model/pipeline.js";
import type { Reader } from "./reader.js";
import { DURATION_PART, RETRY } from "./schema.js";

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

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

function toMilliseconds(duration: string): number {
  return [...duration.matchAll(DURATION_PART)].reduce(
    (sum, [, amount, unit = ""]) => sum + Number(amount) * (UNIT_MS[unit] ?? 0),
    0,
  );
}

/** A step's `retry`. Explicit values override those of its named policy. */
export function readRetry(reader: Reader, node: Located): Retry {
  const retry = reader.block(node, RETRY);
  if (!retry) return { attempts: 1, delays: [] };
  if (retry.on_failure !== "fail") {
    reader.refuse(node.at("on_failure"), `on_failure: ${retry.on_failure}`, "failure routing");
  }
  const policy = POLICIES[retry.policy ?? "none"];
  const attempts = retry.max_attempts ?? policy.attempts;
  const grow = GROWTH[retry.backoff ?? (retry.policy ? "exponential" : "linear")];
  const base = toMilliseconds(retry.base_delay ?? policy.base);
  const cap = retry.max_delay
    ? toMilliseconds(retry.max_delay)
    : Math.max(base, toMilliseconds(policy.cap));
  const delays = Array.from({ length: attempts - 1 }, (_, n) => Math.min(base * grow(n), cap));
  return { attempts, delays };
}
