import { createPolicy, type Launch, type Policy, withAllowedDomains } from "@personakit/core";
import { DOMAINS_KEY } from "@personakit/core/internal";

/** The user's say in the sandbox, for one run. */
export interface SandboxOptions {
  /** More hosts for the persona's `allowed_domains`, as `--allow-domain` gives them. */
  readonly allowDomains?: readonly string[] | undefined;
  /** Runs on the text check alone, as `--no-sandbox` does. */
  readonly noSandbox?: boolean | undefined;
}

const NETWORK_HINT =
  "The user can open one host for one run by starting again with --allow-domain HOST.";

/** The launch with the user's hosts opened, and with a refusal of any other saying how to open it. */
export function withUsersDomains(launch: Launch, { allowDomains }: SandboxOptions): Launch {
  const { persona, root, protect, programs, tally, log } = launch.policy;
  if (!persona.allowedDomains) return launch;
  const widened = withAllowedDomains(persona, allowDomains);
  const isSame = widened.allowedDomains?.length === new Set(persona.allowedDomains).size;
  const policy = isSame
    ? launch.policy
    : createPolicy(widened, { root, protect, programs, tally, log });
  const check: Policy["check"] = (call) => {
    const decision = policy.check(call);
    const applies = decision.verdict === "deny" && decision.rule === DOMAINS_KEY;
    return applies ? { ...decision, hint: `${decision.hint} ${NETWORK_HINT}` } : decision;
  };
  return { ...launch, policy: { ...policy, check } };
}
