import type { Policy, Rule } from "@personakit/core";

/** The lists of a `web_fetch` tool. The API takes one of the two, and an entry covers its subdomains. */
export interface DomainLists {
  readonly allowed_domains?: readonly string[] | null;
  readonly blocked_domains?: readonly string[] | null;
}

/** Stands for any subdomain. No rule is likely to name it. */
const ANY_LABEL = "zq0-any";

const domainsOf = (rules: readonly Rule[]) =>
  rules.flatMap(({ scope }) => (scope?.kind === "domain" ? scope.pattern : []));
const exceptionsOf = (rules: readonly Rule[]) =>
  rules.flatMap(({ scope, except = [] }) => (scope?.kind === "domain" ? except : []));
const withoutStar = (pattern: string) => pattern.replace(/^\*\./, "");
const hostOf = (entry: string) => (entry.split("/")[0] ?? "").toLowerCase();
const isWithin = (host: string, domain: string) => `.${host}`.endsWith(`.${domain}`);

/** The lists that keep the server's fetches within the persona. Undefined when none can. */
export function limitDomains(policy: Policy, own: DomainLists): DomainLists | undefined {
  const { allow, ask, deny, allowedDomains = [] } = policy.persona;
  const isAllowed = (host: string) =>
    policy.check({ tool: "WebFetch", input: { url: `https://${host}/` } }).verdict === "allow";
  const allows = allow.flatMap(({ rules }) => rules);
  const barred = [...domainsOf([...deny, ...ask]), ...exceptionsOf(allows)].map(withoutStar);
  if (barred.some((domain) => domain.includes("*"))) return undefined;
  const blocked = [...new Set([...(own.blocked_domains ?? []), ...barred])];
  if (!own.allowed_domains && isAllowed(`${ANY_LABEL}.invalid`))
    return blocked.length > 0 ? { blocked_domains: blocked } : {};

  const named = [...allowedDomains, ...domainsOf(allows)];
  const isWhollyAllowed = (host: string) =>
    !host.includes("*") &&
    isAllowed(host) &&
    isAllowed(`${ANY_LABEL}.${host}`) &&
    !blocked.map(hostOf).some((other) => isWithin(other, host) || isWithin(host, other));
  const wanted = [
    ...(own.allowed_domains ?? []),
    ...named
      .map(withoutStar)
      .filter((host) => own.allowed_domains?.some((entry) => isWithin(host, entry)) ?? true),
  ];
  const kept = [...new Set(wanted)].filter((entry) => isWhollyAllowed(hostOf(entry)));
  return kept.length > 0 ? { allowed_domains: kept } : undefined;
}
