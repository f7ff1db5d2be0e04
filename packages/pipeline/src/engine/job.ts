import { PersonaError } from "@personakit/core";
import type { Plan } from "../flow/plan.js";
import type { FlowRequest } from "../flow/ports.js";
import { freeze } from "../run/get-ready.js";
import type { Run } from "../step/types.js";
import { packSnapshot } from "../workspace/portable.js";
import { Secrets } from "./secrets.js";
import type { Job } from "./types.js";

/** What an engine needs of a run. */
export function jobOf(run: Run, plan: Plan, request: FlowRequest): Job {
  const { folder, signal, emit, options, ready } = run;
  return {
    ...{ folder, signal, emit, plan, request, askAtGate: options.askAtGate },
    async pack(file) {
      const frozen = freeze(ready);
      const secrets = new Secrets(options.env ?? process.env);
      if (secrets.areIn(JSON.stringify([frozen, request]))) {
        const message =
          "The input, a pipeline or a persona holds the value of a secret variable, which would go to the store. Take it out, and set the variable on the workers.";
        throw PersonaError.of("secret-value", message);
      }
      return {
        version: 1,
        dir: folder.dir,
        frozen,
        snapshot: await packSnapshot(frozen.root, folder.dir, file, secrets.values),
      };
    },
  };
}
