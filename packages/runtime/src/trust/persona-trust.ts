import { type AccessDiff, diffAccess, type Persona, type ProgramTable } from "@personakit/core";
import type { WiderOverride } from "../wider-overrides.js";
import { digestOf, readTrust, type StorePlace, updateTrust } from "./trust-store.js";

/** A persona can grant less as a parent than when it runs itself. */
const keyOf = ({ used, found }: WiderOverride): string =>
  `${used.name.toLowerCase()}${used === found.persona ? "" : "#parent"}`;

/** How an override differs from the one that the user trusted. Undefined if there was none. */
export function sinceTrusted(
  override: WiderOverride,
  place: StorePlace,
  programs?: ProgramTable,
): AccessDiff | undefined {
  const diffs = readTrust(place)
    .personas.filter(({ key }) => key.split("#")[0] === override.used.name.toLowerCase())
    .map(({ persona }) =>
      withSetValues(persona, (digest, name) => {
        const now = override.used.sandbox?.env?.set?.[name];
        return now !== undefined && digestOf(now) === digest ? now : "(another value)";
      }),
    )
    .map((persona) => diffAccess(persona, override.used, { root: place.root, programs }));
  return diffs.find(({ widens }) => !widens) ?? diffs[0];
}

/** Trusts these overrides, and any later version that is no wider. */
export function rememberOverrides(overrides: readonly WiderOverride[], place: StorePlace): void {
  const access = (persona: Persona): Persona => ({
    // A variable's value may be a secret.
    ...withSetValues(persona, digestOf),
    prompt: "",
    promptParts: undefined,
    tests: [],
    metadata: {},
    diagnostics: [],
  });
  const added = new Map(overrides.map((each) => [keyOf(each), access(each.used)]));
  updateTrust(place, ({ personas }) => ({
    personas: [
      ...[...added].map(([key, persona]) => ({ key, persona })),
      ...personas.filter(({ key }) => !added.has(key)),
    ],
  }));
}

function withSetValues(persona: Persona, change: (value: string, name: string) => string): Persona {
  const { sandbox } = persona;
  if (!sandbox?.env?.set) return persona;
  const set = Object.fromEntries(
    Object.entries(sandbox.env.set).map(([name, value]) => [name, change(value, name)]),
  );
  return { ...persona, sandbox: { ...sandbox, env: { ...sandbox.env, set } } };
}
