import {
  createPolicy,
  type Diagnostic,
  type Persona,
  PersonaError,
  type Policy,
} from "@personakit/core";
import {
  consentTo,
  findPersona,
  type Preflight,
  type PreflightOptions,
  preflight,
} from "@personakit/runtime";
import { firstOfEach } from "../flow/records.js";
import { compileSchema } from "../formats/json-schema.js";
import type { Pipeline, Step } from "../model/pipeline.js";
import { advisersOf, allSteps, reworkStepsOf } from "../model/steps.js";
import { forgeValues, projectValues } from "../placeholders/known-values.js";
import { fillText, type PlaceholderValues, placeholdersIn } from "../placeholders/syntax.js";
import { asAdviser } from "./advisers.js";
import { checkAccess } from "./check-access.js";
import { checkScripts, checkTools } from "./check-commands.js";
import { checkGraph } from "./check-graph.js";
import { checkPrompt } from "./check-prompt.js";
import { checkSharing, editsCode } from "./check-sharing.js";
import { findFamily } from "./children.js";
import { Findings } from "./findings.js";
import type { Frozen } from "./frozen.js";
import { commandPersona } from "./script-persona.js";

/** How to check a pipeline. */
export interface PipelineCheckOptions extends PreflightOptions {
  /** A run is about to start here, so a missing token, forge or program is an error. */
  readonly toRun?: boolean | undefined;
  /** Checks the graph and this step, but no other step's persona, scopes or scripts. */
  readonly only?: string | undefined;
}

/** How a run checks its pipeline. */
interface RunCheckOptions extends PipelineCheckOptions {
  /** Takes the place of the project's pipeline and persona files. */
  readonly frozen?: Frozen | undefined;
  /** The steps run on other machines, so this one's programs and tokens do not matter. */
  readonly isElsewhere?: boolean | undefined;
}

/** What a check has established about one pipeline's steps. */
export interface CheckedSteps {
  readonly pipeline: Pipeline;
  /** By id, with those in loops. */
  readonly steps: ReadonlyMap<string, Step>;
  /** By step id, resolved. */
  readonly personas: ReadonlyMap<string, Persona>;
  /** By step id and then by name as written, its judges and summarizer. They can only read. */
  readonly advisers: ReadonlyMap<string, ReadonlyMap<string, Persona>>;
  /** By step id: the name of the output that the persona cannot write, and so gives as its reply. */
  readonly replyOutputs: ReadonlyMap<string, string>;
  /** The placeholders known before a run: `pipeline_name`, `project.*` and `forge.*`. */
  readonly values: PlaceholderValues;
}

/** What a check found. The pipeline may run when no diagnostic is an error. */
export interface CheckedPipeline extends CheckedSteps {
  readonly diagnostics: readonly Diagnostic[];
  /** The pipeline, followed by every one that it can start. */
  readonly family: readonly Pipeline[];
  /** By name, those of them that were checked. */
  readonly pipelines: ReadonlyMap<string, CheckedSteps>;
  /** Every persona that they name, by that name. */
  readonly named: ReadonlyMap<string, Persona>;
  /** What the forge said about all of their token scopes. */
  readonly scopes?: Preflight | undefined;
}

/** Compiles the persona of a name, once. Its mistakes go to the findings of the first step to use it. */
type PolicyNamed = (name: string, step: Step, findings: Findings) => Promise<Policy | undefined>;

/**
 * Finds what would stop a pipeline or any of its children, before a step starts. It changes nothing
 * and runs no step.
 */
export function checkPipeline(
  pipeline: Pipeline,
  options: PipelineCheckOptions = {},
): Promise<CheckedPipeline> {
  return checkFamily(pipeline, options);
}

/** {@link checkPipeline}, with the options that only a run has. */
export async function checkFamily(
  pipeline: Pipeline,
  options: RunCheckOptions,
): Promise<CheckedPipeline> {
  const { root } = pipeline;
  const { only } = options;
  const findings = new Findings(pipeline.path, options.toRun ?? false);
  const family = findFamily(pipeline, findings, options.frozen);
  const unsupported = [...family.values()].flatMap((each) => each.unsupported);
  // The refused steps are not in the model, so any other finding could be false.
  if (unsupported.length > 0) {
    const nothing = {
      steps: new Map(),
      personas: new Map(),
      advisers: new Map(),
      replyOutputs: new Map(),
      pipelines: new Map(),
      named: new Map(),
    };
    return { ...nothing, pipeline, family: [pipeline], values: {}, diagnostics: unsupported };
  }

  const here = { ...options, cwd: root, root };
  const policies = new Map<string, Policy | undefined>();
  const policyNamed: PolicyNamed = async (name, step, within) => {
    if (policies.has(name)) return policies.get(name);
    const policy = await personaNamed(name, here)
      .then((persona) => createPolicy(persona, { root, protect: options.protect }))
      .catch((error: unknown) => void within.caught(error, step));
    return policies.set(name, policy).get(name);
  };
  const alone = pipeline.steps.filter(({ id }) => id === only);
  const reworks = allSteps(alone).flatMap(reworkStepsOf);
  const chosen =
    only === undefined
      ? pipeline.steps
      : [...alone, ...pipeline.steps.filter(({ id }) => reworks.includes(id))];
  const needed =
    only === undefined
      ? family
      : findFamily({ ...pipeline, steps: chosen }, new Findings("", false));
  const pipelines = new Map<string, CheckedSteps>();
  for (const [name, each] of family) {
    const within = findings.in(each);
    checkGraph(each, family, within);
    if (!needed.has(name)) continue;
    const steps = allSteps(each === pipeline ? chosen : each.steps);
    pipelines.set(name, await checkSteps(each, steps, policyNamed, here, within));
    findings.diagnostics.push(...each.warnings);
  }

  const personas = [...pipelines.values()].flatMap((each) => [...each.personas.values()]);
  const scopes = options.isElsewhere
    ? undefined
    : await checkScopes([...new Set(personas)], here, findings);
  const diagnostics = firstOfEach(findings.diagnostics, (each) => JSON.stringify(each));
  return {
    ...(pipelines.get(pipeline.name) as CheckedSteps),
    diagnostics,
    family: [...family.values()],
    pipelines,
    named: new Map(
      [...policies].flatMap(([name, policy]) => (policy ? [[name, policy.persona]] : [])),
    ),
    scopes,
  };
}

async function checkSteps(
  pipeline: Pipeline,
  steps: readonly Step[],
  policyNamed: PolicyNamed,
  options: RunCheckOptions,
  findings: Findings,
): Promise<CheckedSteps> {
  const values = { ...projectValues(pipeline), ...checkForge(pipeline, options, findings) };
  const fill = (text: string) => fillText(text, values);
  if (!options.isElsewhere)
    checkTools(pipeline.requiredTools.map(fill), (options.env ?? process.env).PATH ?? "", findings);
  const personas = new Map<string, Persona>();
  const advisers = new Map<string, Map<string, Persona>>();
  const replyOutputs = new Map<string, string>();
  const editors = new Set<string>();
  for (const step of steps) {
    checkScripts(step, values, findings);
    await checkSchemas(step, findings);
    const policy = step.persona && (await policyNamed(fill(step.persona), step, findings));
    for (const { persona: name } of advisersOf(step)) {
      const found = await policyNamed(fill(name), step, findings);
      const adviser = found && asAdviser(found.persona, policy ? policy.persona : undefined);
      if (adviser) advisers.set(step.id, new Map(advisers.get(step.id)).set(name, adviser));
    }
    if (editsCode(step, policy || undefined)) editors.add(step.id);
    if (step.exec.type === "command" && (policy || step.tokenScopes)) {
      await commandPersona(pipeline, step, policy ? policy.persona : undefined, options).then(
        (persona) => personas.set(step.id, persona),
        (error: unknown) => findings.caught(error, step),
      );
      continue;
    }
    if (!policy) continue;
    personas.set(step.id, policy.persona);
    if (step.exec.type !== "prompt") continue;
    checkPrompt(step, values, policy, findings);
    const reply = checkAccess(step, policy, fill, findings);
    if (reply !== undefined) replyOutputs.set(step.id, reply);
  }
  checkSharing(pipeline, editors, values, findings);
  const byId = new Map(allSteps(pipeline.steps).map((step) => [step.id, step]));
  return { pipeline, steps: byId, personas, advisers, replyOutputs, values };
}

/** In a pipeline, `planner` is Wave's, which is built in as `task-planner`. The user's own still wins. */
export async function personaNamed(name: string, options: RunCheckOptions): Promise<Persona> {
  if (options.frozen) {
    const { personas } = options.frozen;
    if (Object.hasOwn(personas, name)) return personas[name] as Persona;
    const message = `The run began without the persona ${name}. Its repositories must be on one kind of forge.`;
    throw PersonaError.of("unknown-persona", message);
  }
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
  for (const owner of [...step.contracts, ...step.inputs]) {
    if (!("schema" in owner && owner.schema)) continue;
    await compileSchema(owner.schema).catch(({ message }: Error) =>
      findings.add("error", "invalid-schema", `its schema cannot be used: ${message}.`, step),
    );
  }
}

async function checkScopes(
  personas: readonly Persona[],
  options: PreflightOptions,
  findings: Findings,
): Promise<Preflight | undefined> {
  const scopes = await preflight(personas, options).catch((error) => void findings.caught(error));
  for (const { severity, code, message } of scopes?.diagnostics ?? [])
    findings.add(severity === "error" ? findings.runOnly : severity, code, message);
  return scopes;
}
