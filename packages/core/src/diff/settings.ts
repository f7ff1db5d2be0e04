import type { Persona, SandboxSettings } from "../persona/persona.js";
import { textCover } from "../policy/cover/text-cover.js";
import { hasLimits } from "../policy/create-policy.js";
import { capabilitiesOf } from "../policy/reach/capabilities.js";
import type { AccessChange } from "./diff-access.js";

type Names = readonly string[] | undefined;

const PERMISSIONS = ["read", "write", "admin"];

/** Compares two lists of wildcards, where no list means `everything`. */
export function diffNames(
  area: AccessChange["area"],
  everything: string,
  before: Names,
  after: Names,
): AccessChange[] {
  const beyond = (own: Names, other: Names): string[] => {
    // Even a list of `*` refuses what it cannot check, such as a host known only at run time.
    const covered = own || !other ? textCover(other ?? ["*"]) : () => false;
    return [...new Set(own ?? ["*"])]
      .filter((name) => !covered(name))
      .map((name) => (name !== "*" ? name : allBut(everything, other?.includes("*") ? [] : other)));
  };
  return listChanges(area, beyond(after, before), beyond(before, after));
}

function allBut(everything: string, names: Names): string {
  return names?.length ? `${everything} but ${names.join(", ")}` : everything;
}

/** Compares the lists of hosts. A persona with no tool that reaches one gains nothing by its list. */
export function diffNetwork(from: Persona, to: Persona, hasUnknownTools: boolean): AccessChange[] {
  const allow = to.allow.filter(({ fallback }) => !fallback);
  const isOffline = !hasUnknownTools && capabilitiesOf({ ...to, allow }).network === "deny";
  const changes = diffNames("network", "every host", from.allowedDomains, to.allowedDomains);
  return changes.filter(({ widens }) => !(widens && isOffline));
}

/** Compares what two personas open to programs. Every entry that is new widens. */
export function diffSandbox(from: Persona, to: Persona): AccessChange[] {
  const entriesOf = ({ writable = [], readable = [], standIns = {}, env }: SandboxSettings = {}) =>
    new Set([
      ...writable.map((path) => `writable ${path}`),
      ...readable.map((path) => `readable ${path}`),
      ...Object.entries(standIns).map(([file, shown]) => `stand_ins ${file} → ${shown}`),
      ...(env?.pass ?? []).map((name) => `env.pass ${name}`),
      ...Object.entries(env?.set ?? {}).map(([name, value]) => `env.set ${name}=${value}`),
    ]);
  const [before, after] = [entriesOf(from.sandbox), entriesOf(to.sandbox)];
  const beyond = (own: Set<string>, other: Set<string>) =>
    [...own].filter((entry) => !other.has(entry));
  return listChanges("sandbox", beyond(after, before), beyond(before, after));
}

/** Compares the forge access of two personas. A scope is `resource:permission[@VARIABLE]`. */
export function diffTokenScopes(from: Persona, to: Persona): AccessChange[] {
  // Nothing is withheld from a persona that has no limits and no scopes.
  const hasAll = (persona: Persona) => !hasLimits(persona) && persona.tokenScopes.length === 0;
  const beyond = (own: Persona, other: Persona): string[] => {
    if (hasAll(own)) return hasAll(other) ? [] : ["every forge token"];
    // A scope with `@VARIABLE` sends that variable to the forge, which having every token does not do.
    if (hasAll(other)) return own.tokenScopes.filter((scope) => own === to && scope.includes("@"));
    const held = new Set(other.tokenScopes);
    return own.tokenScopes.filter((scope) => !orHigher(scope).some((each) => held.has(each)));
  };
  return listChanges("token scopes", beyond(to, from), beyond(from, to));
}

/** A scope, and those that include it. */
function orHigher(scope: string): string[] {
  const permission = /(?<=:)[^@]*/;
  const level = PERMISSIONS.indexOf(permission.exec(scope)?.[0] ?? "");
  if (level < 0) return [scope];
  return PERMISSIONS.slice(level).map((higher) => scope.replace(permission, higher));
}

/** Compares the model, `prompt_mode`, `maxTurns`, `ignore_case`, and the transitions as `Switcher` reads them. */
export function diffSettings(from: Persona, to: Persona): AccessChange[] {
  const beyond = (own: Names, other: Names): string[] => {
    if (!other) return [];
    if (!own) return [`switch to ${allBut("any persona", other)}`];
    const held = new Set(other.map((name) => name.toLowerCase()));
    return [...new Set(own)]
      .filter((name) => !held.has(name.toLowerCase()))
      .map((name) => `switch to ${name}`);
  };
  const [before, after] = [from.transitions?.allowed, to.transitions?.allowed];
  const confirms = ({ transitions }: Persona) => transitions?.confirm !== false;
  const unasked = (own: Persona, other: Persona) =>
    !confirms(own) && confirms(other) ? ["switch without confirmation"] : [];
  const changes = listChanges(
    "rules",
    [...beyond(after, before), ...unasked(to, from)],
    [...beyond(before, after), ...unasked(from, to)],
  );
  if (from.maxTurns !== to.maxTurns) {
    const subject = `maxTurns ${from.maxTurns ?? "none"} → ${to.maxTurns ?? "none"}`;
    const widens = (to.maxTurns ?? Infinity) > (from.maxTurns ?? Infinity);
    changes.push({ area: "rules", change: "changed", subject, widens });
  }
  if (!from.ignoresCase !== !to.ignoresCase) {
    const change = to.ignoresCase ? "gained" : "lost";
    changes.push({ area: "rules", change, subject: "ignore_case", widens: !to.ignoresCase });
  }
  if (from.model !== to.model) {
    const subject = `${from.model ?? "default"} → ${to.model ?? "default"}`;
    changes.push({ area: "model", change: "changed", subject, widens: false });
  }
  if (from.promptMode !== to.promptMode) {
    const subject = `prompt_mode ${from.promptMode ?? "replace"} → ${to.promptMode ?? "replace"}`;
    changes.push({ area: "model", change: "changed", subject, widens: false });
  }
  return changes;
}

/** The changes of an area in which every gain widens. */
export function listChanges(
  area: AccessChange["area"],
  gained: readonly string[],
  lost: readonly string[],
): AccessChange[] {
  return [
    ...gained.map((subject) => ({ area, change: "gained" as const, subject, widens: true })),
    ...lost.map((subject) => ({ area, change: "lost" as const, subject, widens: false })),
  ];
}
