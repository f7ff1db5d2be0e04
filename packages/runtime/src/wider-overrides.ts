import { relative } from "node:path";
import {
  type AccessDiff,
  diffAccess,
  loadPersona,
  type Persona,
  PersonaError,
  type ProgramTable,
} from "@personakit/core";
import { asParent, parentNames } from "@personakit/core/internal";
import { type DiscoveredPersona, type DiscoveryOptions, findPersona } from "@personakit/discovery";

/** A project persona that is wider than the built-in or user persona whose name it takes. */
export interface WiderOverride {
  readonly diff: AccessDiff;
  readonly found: DiscoveredPersona;
  /** The persona as it was compared: itself, or what it gives as a parent. */
  readonly used: Persona;
}

/** Access that a project's file asks for, such as a pipeline's step. It goes by `wanted`'s name. */
export interface AccessRequest {
  /** What it would get without asking. */
  readonly usual: Persona;
  readonly wanted: Persona & { readonly path: string };
}

/** A request as an override, if it is wider than what is usual. */
export function asOverride(
  { usual, wanted }: AccessRequest,
  options: Parameters<typeof diffAccess>[2],
): WiderOverride | undefined {
  const diff = diffAccess(usual, wanted, options);
  const { path } = wanted;
  const found = { persona: wanted, source: "project", path, shadows: [], byName: true } as const;
  return diff.widens ? { diff, found, used: wanted } : undefined;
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
  const visit = (each: DiscoveredPersona | undefined): void => {
    if (!each?.byName || each.source !== "project") return;
    const { name } = each.persona;
    const { root, formats } = place;
    seen.add(identity(name, each.path));
    const shadowed = each.shadows.find(({ source }) => source !== "project");
    const used = each === found ? each.persona : asParent(each.persona);
    const diff = shadowed && diffAccess(shadowed.load(), used, { root, programs });
    if (diff?.widens) overrides.push({ diff, found: each, used });
    for (const parent of parentNames(loadPersona(each.path, { name, root, formats })))
      visit(unseenParent(parent, each.persona.files, place, seen));
  };
  visit(found);
  return overrides;
}

const identity = (name: string, path: string) => `${path}#${name.toLowerCase()}`;

/** The first persona of a name among the files that a child was built from. It may be shadowed. */
function unseenParent(
  name: string,
  files: readonly string[],
  place: DiscoveryOptions,
  seen: ReadonlySet<string>,
): DiscoveredPersona | undefined {
  const winner = findPersona(name, place);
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
  sinceTrusted?: AccessDiff,
): PersonaError {
  const { name } = wanted.persona;
  const owner =
    found.shadows.find(({ source }) => source !== "project")?.source === "user"
      ? "your own"
      : "the built-in one";
  const path = relative(cwd, wanted.path).replace(/^(?!\.\.\/)/, "./");
  const lines = [
    `This project's ${found.persona.name}${found === wanted ? "" : `, which ${name} extends,`} is wider than ${sinceTrusted ? "when you trusted it" : owner}:`,
    ...listWider(sinceTrusted ?? diff),
    'To use it, run "persona trust", pass --trust-project (in code, consent: true), or name its file:',
    `  ${path}${/\.(?:ya?ml|jsonc?)$/i.test(path) ? `#${name}` : ""}`,
  ];
  return PersonaError.of("consent-needed", lines.join("\n"), { file: found.path });
}

/** A line for each of a diff's first changes that widen. */
export function listWider({ changes }: AccessDiff): string[] {
  const wider = changes
    .filter(({ widens }) => widens)
    .map(({ area, change, subject }) => `  ${area}: ${change} ${subject}`);
  const more = wider.length - MAX_LISTED;
  return [...wider.slice(0, MAX_LISTED), ...(more > 0 ? [`  and ${more} more`] : [])];
}
