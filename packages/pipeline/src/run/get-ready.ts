import { type Diagnostic, type Persona, PersonaError } from "@personakit/core";
import { loadAdapter } from "@personakit/runtime";
import type { Pipeline, Step } from "../model/pipeline.js";
import { advisersOf } from "../model/steps.js";
import { type CheckedPipeline, checkFamily } from "../preflight/check-pipeline.js";
import type { Frozen } from "../preflight/frozen.js";
import { checkScript } from "../step/launch-script.js";
import { launchStep, modelFor } from "../step/launch-step.js";
import type { RunSettings } from "./types.js";

/** Loads an adapter module once, from the user's folder and never from a workspace. */
export async function withAdapterLoaded(options: RunSettings): Promise<RunSettings> {
  const { adapter, adapters = [], hosts } = options;
  if (typeof adapter !== "string") return options;
  const names = [...adapters.map(({ name }) => name), ...(hosts?.names ?? [])];
  const known = names.some((name) => name.toLowerCase() === adapter.toLowerCase());
  return known ? options : { ...options, adapter: await loadAdapter(adapter) };
}

/** Makes every check that needs no step to have run, and throws if one fails. */
export async function getReady(pipeline: Pipeline, options: RunSettings): Promise<CheckedPipeline> {
  const { root } = pipeline;
  const isElsewhere = options.engine !== undefined;
  const here = { ...options, root, cwd: root };
  const checked = await checkFamily(pipeline, { ...here, toRun: true, isElsewhere });
  const found = new Map(checked.diagnostics.map((each) => [each.message, each]));
  const note = (each: Diagnostic): void => void found.set(each.message, each);
  const stopOnError = (): void => {
    const all = [...found.values()];
    if (all.some(({ severity }) => severity === "error")) throw new PersonaError(all);
  };
  stopOnError();

  const adjust = options.adjustPersona ?? ((persona: Persona) => persona);
  const adjusted = (all: ReadonlyMap<string, Persona>) =>
    new Map([...all].map(([key, persona]) => [key, adjust(persona)]));
  const pipelines = new Map(
    [...checked.pipelines].map(([name, each]) => {
      const advisers = new Map([...each.advisers].map(([id, all]) => [id, adjusted(all)]));
      return [name, { ...each, personas: adjusted(each.personas), advisers }];
    }),
  );
  const ready = { ...checked, pipelines, named: adjusted(checked.named) };
  if (isElsewhere) return { ...ready, diagnostics: [...found.values()] };
  const compiled = new Set<string>();
  for (const { steps, personas, advisers } of pipelines.values()) {
    for (const step of steps.values()) {
      const own = personas.get(step.id);
      const held = JSON.stringify([step.exec.type, own?.name, step.workspace.mounts]);
      if (runsScripts(step) && !compiled.has(held)) {
        compiled.add(held);
        checkScript({ options, ready }, { ...step, checkedPersona: own }).forEach(note);
      }
      const attempts = step.exec.type === "prompt" ? step.retry.attempts : 0;
      const uses = [
        ...Array.from({ length: attempts }, (_, index) => ({
          role: step.persona,
          checkedPersona: own,
          model: modelFor(step, index + 1),
        })),
        ...advisersOf(step).map(({ persona, model }) => ({
          role: [persona, step.persona],
          checkedPersona: advisers.get(step.id)?.get(persona),
          model,
        })),
      ];
      for (const { role, checkedPersona, model } of uses) {
        const key = JSON.stringify([role, step.adapter, model, step.workspace.mounts]);
        if (!checkedPersona || compiled.has(key)) continue;
        compiled.add(key);
        const place = { dir: root, model, onWarning: note };
        await launchStep({ options, ready }, { ...step, checkedPersona }, place).catch(
          (error: unknown) => {
            if (!(error instanceof PersonaError)) throw error;
            error.diagnostics.forEach(note);
          },
        );
      }
    }
  }
  stopOnError();
  return { ...ready, diagnostics: [...found.values()] };
}

/** What a run is made of, for another machine or another repository. */
export function freeze({ pipeline, family, named }: CheckedPipeline): Frozen {
  const pipelines = Object.fromEntries(family.map((each) => [each.name, each]));
  return { root: pipeline.root, pipelines, personas: Object.fromEntries(named) };
}

const runsScripts = ({ exec, contracts }: Step): boolean =>
  exec.type === "command" || contracts.some(({ type }) => type === "test_suite");
