import { relative } from "node:path";
import {
  type AccessDiff,
  diffAccess,
  loadPersona,
  type Persona,
  PersonaError,
  type ProgramTable,
} from "@personakit/core";
import { type DiscoveredPersona, type DiscoveryOptions, findPersona } from "@personakit/discovery";

/** A project persona that is wider than the built-in or user persona whose name it takes. */
export interface WiderOverride {
  readonly diff: AccessDiff;
  readonly found: DiscoveredPersona;
}

const MAX_LISTED = 12;

/** The wider overrides among a persona that was found by name and the parents that it extends. */
export function findWiderOverrides(
  found: DiscoveredPersona | undefined,
  place: DiscoveryOptions,
  programs?: ProgramTable,
): WiderOverride[] {
  const overrides: WiderOverride[] = [];
  const seen = new Set<string>();
  for (
    let each = found;
    each?.byName && each.source === "project";
    each = parentOf(each, place, seen)
  ) {
    const shadowed = each.shadows.find(({ source }) => source !== "project");
    const diff =
      shadowed && diffAccess(shadowed.load(), each.persona, { root: place.root, programs });
    if (diff?.widens) overrides.push({ diff, found: each });
  }
  return overrides;
}

/** The first persona of the parent's name whose file the child was built from. It may be shadowed. */
function parentOf(
  child: DiscoveredPersona,
  place: DiscoveryOptions,
  seen: Set<string>,
): DiscoveredPersona | undefined {
  const { name, files } = child.persona;
  const identity = (name: string, path: string) => `${path}#${name.toLowerCase()}`;
  seen.add(identity(name, child.path));
  const parent = loadPersona(child.path, {
    name,
    root: place.root,
    formats: place.formats,
  }).extends;
  const winner = parent === undefined ? undefined : findPersona(parent, place);
  if (!winner) return undefined;
  const namesakes = [
    { source: winner.source, path: winner.path, load: (): Persona => winner.persona },
    ...winner.shadows,
  ];
  const at = namesakes.findIndex(
    ({ path }) => files.includes(path) && !seen.has(identity(winner.persona.name, path)),
  );
  const [first, ...shadows] = at < 0 ? [] : namesakes.slice(at);
  return (
    first && {
      persona: first.load(),
      source: first.source,
      path: first.path,
      shadows,
      byName: true,
    }
  );
}

/** The error for an override without consent, which is `wanted` itself or one of its parents. */
export function consentError(
  { diff, found }: WiderOverride,
  wanted: DiscoveredPersona,
  cwd: string,
): PersonaError {
  const { name } = wanted.persona;
  const owner =
    found.shadows.find(({ source }) => source !== "project")?.source === "user"
      ? "your own"
      : "the built-in one";
  const wider = diff.changes
    .filter(({ widens }) => widens)
    .map(({ area, change, subject }) => `  ${area}: ${change} ${subject}`);
  const path = relative(cwd, wanted.path).replace(/^(?!\.\.\/)/, "./");
  const lines = [
    `This project's ${found.persona.name}${found === wanted ? "" : `, which ${name} extends,`} is wider than ${owner}:`,
    ...wider.slice(0, MAX_LISTED),
    ...(wider.length > MAX_LISTED ? [`  and ${wider.length - MAX_LISTED} more`] : []),
    "To use it, pass --trust-project (in code, consent: true), or name its file:",
    `  ${path}${/\.(?:ya?ml|json)$/i.test(path) ? `#${name}` : ""}`,
  ];
  return PersonaError.of("consent-needed", lines.join("\n"), { file: found.path });
}
