import { join, resolve } from "node:path";
import { type Persona, PersonaError } from "@personakit/core";
import { isWithin, patternOf, realPath } from "@personakit/core/internal";
import {
  type LaunchedPersona,
  type LaunchOptions,
  launchPersona,
  preparePersona,
} from "@personakit/runtime";
import type { ModelTier, Mount, Step } from "../model/pipeline.js";
import { runsFolder } from "../state/run-folder.js";
import { otherRunsPattern } from "../workspace/other-runs.js";
import { anchorDenies, denyReading } from "./anchor-denies.js";
import type { ResolvedStep, Run } from "./types.js";

const TIERS: readonly ModelTier[] = ["cheapest", "balanced", "strongest"];

/** The step's model for an attempt, counted from 1. Each retry moves a tier up by one. */
export function modelFor({ model, tier }: Step, attempt: number): string | undefined {
  return tier ? TIERS[Math.min(TIERS.indexOf(tier) + attempt - 1, TIERS.length - 1)] : model;
}

/** Where a step is launched. */
export interface StepPlace extends Pick<LaunchOptions, "log" | "borrowed"> {
  readonly dir: string;
  readonly hidden?: readonly string[];
}

/** Compiles a step's persona for its host, rooted in `dir`. Nothing starts yet. */
export async function launchStep(
  run: Pick<Run, "options" | "ready">,
  step: Pick<ResolvedStep, "checkedPersona" | "adapter" | "workspace">,
  place: StepPlace & Pick<LaunchOptions, "model" | "tally" | "onWarning">,
): Promise<LaunchedPersona> {
  const { options, ready } = run;
  const { pipeline } = ready;
  const { dir, borrowed, model, tally, onWarning } = place;
  const found = step.checkedPersona as Persona;
  const persona = { ...found, adapter: step.adapter ?? found.adapter };
  const shared = { ...options, checked: ready.scopes, model, tally, log: undefined, onWarning };
  const held = inWorkspace(run, persona, step.workspace.mounts, place);
  // Any question is put before the first step, and its answer is remembered.
  const trustSetup = dir === pipeline.root ? options.trustSetup : options.trustSetup === true;
  const inCopy = { root: dir, cwd: dir, copyOf: pipeline.root, borrowed, trustSetup };
  const launched = await launchPersona(held.persona, { ...shared, log: held.log, ...inCopy });
  const { adapter } = launched;
  if (!adapter.run)
    throw PersonaError.of("unsupported", `The adapter ${adapter.name} cannot run a prompt.`);
  // The prompt's fragments come from the project, where no earlier step can have changed them.
  const home = options.frozen?.root ?? pipeline.root;
  const { systemPrompt } = preparePersona(persona, {
    ...shared,
    root: home,
    cwd: home,
    context: { cwd: dir, ...options.context },
  });
  const launch = { ...launched.launch, systemPrompt };
  const start = adapter.run.bind(adapter, launch);
  return {
    ...launched,
    launch,
    run: (turn) => start(typeof turn === "string" ? { prompt: turn } : turn),
  };
}

/** A persona with the rules that a workspace adds, and the log for it. */
export function inWorkspace(
  { options, ready: { pipeline } }: Pick<Run, "options" | "ready">,
  persona: Persona,
  mounts: readonly Mount[],
  { dir, hidden = [], log }: StepPlace,
): { persona: Persona; log: StepPlace["log"] } {
  // Run folders and other workspaces hold other steps' replies, artifacts and changes.
  const runs = [runsFolder(options.env ?? process.env), ...hidden];
  if (typeof options.resume === "string") runs.push(resolve(options.resume));
  if (options.artifacts !== undefined) {
    const given = realPath(resolve(options.artifacts));
    runs.push(isWithin(given, dir) ? join(given, "artifacts") : given);
  }
  const denied = runs.map(patternOf).concat(otherRunsPattern(dir, pipeline.root) ?? []);
  const anchored = denyReading(anchorDenies(persona, pipeline.root, mounts), denied);
  // The log lists the rules that the author wrote, without those that are added here.
  const own = log && {
    ...log,
    forPersona: (_: Persona, host: string) => log.forPersona(persona, host),
  };
  return { persona: anchored, log: own };
}
