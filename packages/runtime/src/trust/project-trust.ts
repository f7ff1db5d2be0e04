import type { AccessDiff, Adapter } from "@personakit/core";
import { listPersonas } from "@personakit/discovery";
import { type PrepareOptions, placeOf } from "../prepare-persona.js";
import {
  type AccessRequest,
  asOverride,
  findWiderOverrides,
  type WiderOverride,
} from "../wider-overrides.js";
import { rememberOverrides, sinceTrusted } from "./persona-trust.js";
import { rememberSetup, reviewSetup, type SetupReview, type TrustStatus } from "./setup-trust.js";
import { forgetTrust } from "./trust-store.js";

/** Options of `reviewTrust`. */
export interface TrustOptions extends Pick<PrepareOptions, "cwd" | "root" | "env" | "programs"> {
  /** The hosts whose project settings are looked at. */
  readonly adapters?: readonly Adapter[] | undefined;
  /** What else the project asks for. Those that need consent are listed among the personas. */
  readonly requests?: readonly AccessRequest[] | undefined;
}

/** A project persona that is wider than the one it shadows. */
export interface PersonaReview {
  readonly name: string;
  readonly path: string;
  readonly status: TrustStatus;
  /** Against the one that it shadows, or once `changed`, against the one that was trusted. */
  readonly diff: AccessDiff;
}

/** All that a project needs the user's trust for. */
export interface TrustReview {
  readonly root: string;
  /** Nothing here is new or changed. */
  readonly trusted: boolean;
  readonly setup: readonly SetupReview[];
  readonly personas: readonly PersonaReview[];
  /** Trusts exactly what was reviewed, even if the files have changed since. */
  accept(): void;
}

/** Looks at what a project would get to do. It runs nothing, and stores nothing until `accept`. */
export function reviewTrust(options: TrustOptions = {}): TrustReview {
  const place = placeOf(options);
  const { adapters = [], requests = [], programs } = options;
  const items = adapters.flatMap((adapter) => adapter.projectSetup?.(place) ?? []);
  const overrides = [
    ...listPersonas(place).personas.flatMap((found) => findWiderOverrides(found, place, programs)),
    ...requests.flatMap((each) => asOverride(each, { root: place.root, programs }) ?? []),
  ];
  const setup = reviewSetup(items, place);
  const byFile = new Map<string, PersonaReview>();
  for (const override of overrides) {
    const review = reviewOverride(override, sinceTrusted(override, place, programs));
    const key = `${review.path}#${review.name}`;
    if ((byFile.get(key)?.status ?? "trusted") === "trusted") byFile.set(key, review);
  }
  const personas = [...byFile.values()];
  return {
    root: place.root,
    trusted: [...setup, ...personas].every(({ status }) => status === "trusted"),
    setup,
    personas,
    accept() {
      if (items.length > 0) rememberSetup(items, place);
      if (overrides.length > 0) rememberOverrides(overrides, place);
    },
  };
}

/** Forgets what was trusted here, in a worktree's main checkout too. False if nothing was. */
export function revokeTrust(options: TrustOptions = {}): boolean {
  return forgetTrust(placeOf(options));
}

function reviewOverride({ diff, found }: WiderOverride, since?: AccessDiff): PersonaReview {
  const status = since ? (since.widens ? "changed" : "trusted") : "new";
  return { name: found.persona.name, path: found.path, status, diff: since?.widens ? since : diff };
}
