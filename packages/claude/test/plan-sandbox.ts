import { limitsPastText } from "@personakit/core/internal";
import { planSandbox as plan } from "../src/sandbox/plan-sandbox.js";

/** The sandbox's plan, with its report on each limit that needs it. */
export function planSandbox(launch, options = {}) {
  const made = plan(launch, options);
  const limits = limitsPastText(launch.policy).map((limit) => ({
    limit: limit.name,
    ...made.hold(limit),
  }));
  return Object.assign(made, { limits });
}
