import type { Persona } from "@personakit/core";
import { createDomainLimits, DOMAINS_KEY } from "@personakit/core/internal";
import { type Block, refuse } from "../block.js";

/** What programs may reach, on any system. */
export interface NetworkPlan {
  /** False when the network stays as it is. */
  readonly isLimited: boolean;
  /** The patterns of `allowed_domains`, without the ports of this machine. Undefined is any host. */
  readonly allowed: readonly string[] | undefined;
  /** The services of the user's machine that are open. */
  readonly localPorts: readonly number[];
  /** The block that reaching a host meets, if any. */
  check(host: string, port?: number): Block | undefined;
}

const LOCAL_SERVICE = /^localhost:(\d+)$/;

/** Whether a host is this machine. */
export const isLoopback = (host: string): boolean =>
  /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[?::1?\]?|\[?::ffff:.*)$/.test(host);

/** The network of a persona. A host must pass each of the `others` too, such as the user's own settings. */
export function planNetwork(persona: Persona, others: readonly Persona[] = []): NetworkPlan {
  const all = [persona, ...others];
  const limits = all.map(createDomainLimits);
  const entries = all.map(({ allowedDomains }) => allowedDomains).find(Boolean);
  const check: NetworkPlan["check"] = (host, port) => {
    const url = `http://${host}${port ? `:${port}` : ""}/`;
    const decision = limits.map((each) => each.check(host, url)).find(Boolean);
    if (!decision) return undefined;
    const name = isLoopback(host) ? `localhost:${port}` : host;
    const hint =
      decision.rule === DOMAINS_KEY
        ? `To open it, the user can add "${name}" to ${DOMAINS_KEY}, or start again with --allow-domain ${name}.`
        : "Only removing that rule opens it.";
    const call = { tool: "WebFetch", input: { url } };
    return refuse(
      call,
      decision.rule,
      `Programs may not reach ${name}, under ${decision.rule}.`,
      hint,
    );
  };
  return {
    isLimited: limits.some(({ limit }) => limit !== undefined),
    allowed: entries?.filter((entry) => !LOCAL_SERVICE.test(entry)),
    localPorts: (entries ?? [])
      .flatMap((entry) => LOCAL_SERVICE.exec(entry)?.[1] ?? [])
      .map(Number)
      .filter((port) => !check("localhost", port)),
    check,
  };
}
