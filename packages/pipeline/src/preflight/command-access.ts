import { PersonaError } from "@personakit/core";
import type { AccessRequest } from "@personakit/runtime";
import { type FindOptions, listPipelines } from "../formats/find-pipelines.js";
import { allSteps } from "../model/steps.js";
import { forgeValues, projectValues } from "../placeholders/known-values.js";
import { fillText } from "../placeholders/syntax.js";
import { personaNamed } from "./check-pipeline.js";
import { commandAccess } from "./script-persona.js";

/**
 * What the project's command steps ask for, as `reviewTrust` takes it in `requests`. A step whose
 * persona does not load is left out: it cannot run either.
 */
export async function listCommandAccess(options: FindOptions = {}): Promise<AccessRequest[]> {
  const requests: AccessRequest[] = [];
  for (const pipeline of listPipelines(options).pipelines) {
    const { root } = pipeline;
    for (const step of allSteps(pipeline.steps)) {
      if (step.exec.type !== "command" || !(step.persona || step.tokenScopes)) continue;
      const values = { ...projectValues(pipeline), ...forgeValues(root, {}).values };
      try {
        const name = step.persona && fillText(step.persona, values);
        const named = name ? await personaNamed(name, { root, cwd: root }) : undefined;
        requests.push(commandAccess(pipeline, step, named).request);
      } catch (error) {
        if (!(error instanceof PersonaError)) throw error;
      }
    }
  }
  return requests;
}
