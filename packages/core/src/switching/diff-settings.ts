import type { Persona } from "../persona/persona.js";
import { hasLimits } from "../policy/create-policy.js";
import type { AccessChange } from "./diff-access.js";
import { textCover } from "./diff-cover.js";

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
    const covered = textCover(other ?? ["*"]);
    return [...new Set(own ?? ["*"])]
      .filter((name) => !covered(name))
      .map((name) =>
        name !== "*" ? name : other?.length ? `${everything} but ${other.join(", ")}` : everything,
      );
  };
  return listChanges(area, beyond(after, before), beyond(before, after));
}

/** Compares the forge access of two personas. A scope is `resource:permission[@VARIABLE]`. */
export function diffTokenScopes(from: Persona, to: Persona): AccessChange[] {
  // Nothing is withheld from a persona that has no limits and no scopes.
  const hasAll = (persona: Persona) => !hasLimits(persona) && persona.tokenScopes.length === 0;
  const beyond = (own: Persona, other: Persona): string[] => {
    if (hasAll(own)) return hasAll(other) ? [] : ["every forge token"];
    // Routing sends a variable to the forge, which even a persona with every token does not ask for.
    if (hasAll(other)) return own.tokenScopes.filter((scope) => own === to && scope.includes("@"));
    return own.tokenScopes.filter(
      (scope) => !other.tokenScopes.some((held) => includes(held, scope)),
    );
  };
  return listChanges("token scopes", beyond(to, from), beyond(from, to));
}

function includes(held: string, scope: string): boolean {
  const [resource, permission = "", variable] = scope.split(/[:@]/);
  const [heldResource, heldPermission = "", heldVariable] = held.split(/[:@]/);
  const level = PERMISSIONS.indexOf(permission);
  const isLower = level >= 0 && level <= PERMISSIONS.indexOf(heldPermission);
  return held === scope || (resource === heldResource && variable === heldVariable && isLower);
}

/** Compares the model, and where a model may switch to. */
export function diffSettings(from: Persona, to: Persona): AccessChange[] {
  const changes = diffNames(
    "rules",
    "any persona",
    from.transitions?.allowed,
    to.transitions?.allowed,
  ).map((change) => ({ ...change, subject: `switch to ${change.subject}` }));
  const confirms = ({ transitions }: Persona) => transitions?.confirm === true;
  if (confirms(from) !== confirms(to)) {
    const widens = confirms(from);
    changes.push({
      area: "rules",
      change: widens ? "lost" : "gained",
      subject: "confirm a switch",
      widens,
    });
  }
  if (from.model !== to.model) {
    const subject = `${from.model ?? "default"} → ${to.model ?? "default"}`;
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
