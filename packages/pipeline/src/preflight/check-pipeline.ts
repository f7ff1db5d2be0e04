import { createPolicy, type Diagnostic, type Persona, type Policy } from "@personakit/core";
import { consentTo, findPersona, type PreflightOptions, preflight } from "@personakit/runtime";
import { compileSchema } from "../formats/json-schema.js";
import type { Pipeline, Step } from "../model/pipeline.js";
import {
  fillPlaceholders,
  type PlaceholderValues,
  placeholdersIn,
} from "../placeholders/fill-placeholders.js";
import { forgeValues, projectValues } from "../placeholders/known-values.js";
import { checkAccess } from "./check-access.js";
import { checkScripts, checkTools } from "./check-commands.js";
import { checkGraph } from "./check-graph.js";
import { Findings } from "./findings.js";

/** How to check a pipeline. */
export interface PipelineCheckOptions extends PreflightOptions {
  /** A run is about to start here, so a missing token, forge or program is an error. */
  readonly toRun?: boolean | undefined;
  /** Checks the graph and this step, but no other step's persona, scopes or scripts. */
  readonly only?: string | undefined;
}

/** @deprecated Use {@link PipelineCheckOptions}. */
export type CheckOptions = PipelineCheckOptions;

/** What a check found. The pipeline may run when no diagnostic is an error. */
export interface CheckedPipeline {
  readonly diagnostics: readonly Diagnostic[];
  /** By step id, resolved. */
  readonly personas: ReadonlyMap<string, Persona>;
  /** By step id: the name of the output that the persona cannot write, and so gives as its reply. */
  readonly replyOutputs: ReadonlyMap<string, string>;
  /** The placeholders known before a run: `pipeline_name`, `project.*` and `forge.*`. */
  readonly values: PlaceholderValues;
}

/** Finds what would stop a pipeline, before any step starts. It changes nothing and runs no step. */
export async function checkPipeline(
  pipeline: Pipeline,
  options: PipelineCheckOptions = {},
): Promise<CheckedPipeline> {
  const { root, steps, unsupported } = pipeline;
  const personas = new Map<string, Persona>();
  const replyOutputs = new Map<string, string>();
  // The refused steps are not in the model, so any other finding could be false.
  if (unsupported.length > 0)
    return { diagnostics: unsupported, personas, replyOutputs, values: {} };

  const here = { ...options, cwd: root, root };
  const findings = new Findings(pipeline.path, options.toRun ?? false);
  checkGraph(steps, findings);
  const values = { ...projectValues(pipeline), ...checkForge(pipeline, here, findings) };
  const fill = (text: string) => fillPlaceholders(text, values).text;
  checkTools(pipeline.requiredTools.map(fill), (options.env ?? process.env).PATH ?? "", findings);

  const policies = new Map<string, Policy | undefined>();
  for (const step of steps) {
    if (options.only !== undefined && step.id !== options.only) continue;
    checkScripts(step, values, findings);
    await checkSchemas(step, findings);
    if (step.persona === undefined) continue;
    const name = fill(step.persona);
    if (!policies.has(name)) {
      const [found] = await Promise.allSettled([personaNamed(name, here)]);
      const compile = () => {
        if (found.status === "rejected") throw found.reason;
        return createPolicy(found.value, { root, protect: options.protect });
      };
      policies.set(name, findings.attempt(step, compile));
    }
    const policy = policies.get(name);
    if (!policy) continue;
    personas.set(step.id, policy.persona);
    const reply = checkAccess(step, policy, fill, findings);
    if (reply !== undefined) replyOutputs.set(step.id, reply);
  }

  await checkScopes([...new Set(personas.values())], here, findings);
  const diagnostics = [...findings.diagnostics, ...pipeline.warnings];
  return { diagnostics, personas, replyOutputs, values };
}

/** In a pipeline, `planner` is Wave's, which is built in as `task-planner`. The user's own still wins. */
async function personaNamed(name: string, options: PipelineCheckOptions): Promise<Persona> {
  const found = findPersona(name, options);
  const isWavePlanner = found?.source === "built-in" && found.persona.name === "planner";
  // A check runs no persona, so it needs no consent.
  const consent = options.toRun ? options.consent : true;
  return consentTo(isWavePlanner ? "task-planner" : name, { ...options, consent });
}

/** The `forge.*` values. A pipeline that uses none does not need a forge. */
function checkForge(
  pipeline: Pipeline,
  options: PreflightOptions,
  findings: Findings,
): PlaceholderValues {
  const names = placeholdersIn(JSON.stringify([pipeline.steps, pipeline.requiredTools]));
  if (!names.some((name) => name.startsWith("forge."))) return {};
  const { values, doubt } = forgeValues(pipeline.root, options);
  if (doubt) {
    const message = `The pipeline uses {{ forge.* }}, and was checked as if on GitHub. ${doubt}`;
    findings.add(findings.runOnly, "unknown-forge", message);
  }
  return values;
}

async function checkSchemas(step: Step, findings: Findings): Promise<void> {
  for (const contract of step.contracts) {
    if (contract.type !== "json_schema") continue;
    await compileSchema(contract.schema).catch(({ message }: Error) =>
      findings.add("error", "invalid-schema", `its schema cannot be used: ${message}.`, step),
    );
  }
}

async function checkScopes(
  personas: readonly Persona[],
  options: PreflightOptions,
  findings: Findings,
): Promise<void> {
  try {
    for (const { severity, code, message } of (await preflight(personas, options)).diagnostics) {
      findings.add(severity === "error" ? findings.runOnly : severity, code, message);
    }
  } catch (error) {
    findings.caught(error);
  }
}
