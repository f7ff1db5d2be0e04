import { createWildcardSet } from "../persona/matching/wildcard-set.js";
import type { Persona } from "../persona/persona.js";
import { LOCALHOST, portOf } from "../persona/rules/domain.js";
import type { Rule } from "../persona/rules/rule.js";
import { deny, excerpt, restrict, summarize } from "./decision.js";
import { compileHostRules } from "./rule-hosts.js";
import type { Decision } from "./types.js";

/** The key that a refusal under the persona's list of hosts names. */
export const DOMAINS_KEY = "sandbox.allowed_domains";

/** Holds every way of reaching a host to the persona's domain denies, asks and allowed domains. */
export interface DomainLimits {
  /** A limit that hosts have to be checked against, if the persona has any. */
  readonly limit: string | undefined;
  /** `url` tells the port. Without it, only an entry for the whole host lets the call through. */
  check(host: string, url?: string): Decision | undefined;
}

/** Compiles the persona's limits on hosts. */
export function createDomainLimits(persona: Persona): DomainLimits {
  const onHosts = (rules: readonly Rule[]): Rule[] =>
    rules.filter(({ scope, when }) => scope?.kind === "domain" && !when);
  const [denies, asks] = [onHosts(persona.deny), onHosts(persona.ask)];
  const denied = compileHostRules(denies, "restrict");
  const asked = compileHostRules(asks, "restrict");
  const domains = persona.allowedDomains;
  const listed = domains && createWildcardSet(domains, (domain) => [domain]);
  const hint = domains?.length
    ? `Allowed hosts: ${summarize(domains)}.`
    : `This persona has no network. Work with local files, or ask the user to add the host to ${DOMAINS_KEY}.`;

  return {
    limit: domains ? DOMAINS_KEY : (denies[0] ?? asks[0])?.text,
    check(host, url) {
      const subject = `Reaching ${excerpt(host)}`;
      const denial = denied(host);
      if (denial) return restrict("deny", denial, subject, "Use another source.");
      if (listed && !listed(host)) {
        const port = url !== undefined && LOCALHOST.includes(host) ? portOf(url) : undefined;
        if (!port || !domains.includes(`localhost:${port}`)) {
          const reason = `${subject}${port ? `:${port}` : ""} is outside ${DOMAINS_KEY}.`;
          const cure = port ? ` The user can open this port with "localhost:${port}".` : "";
          return deny(DOMAINS_KEY, reason, hint + cure);
        }
      }
      const question = asked(host);
      return question && restrict("ask", question, subject, "");
    },
  };
}
