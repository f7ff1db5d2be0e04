import { type Diagnostic, type Launch, PersonaError } from "@personakit/core";
import { isModelAlias } from "@personakit/host-kit";

/** A model, as OpenCode's API names it. */
export interface ModelRef {
  readonly providerID: string;
  readonly id: string;
  readonly variant?: string | undefined;
}

const REFERENCE = /^([^/#]+)\/([^#]+)(?:#(.+))?$/;

/** The launch's model. Absent means OpenCode's default. */
export function modelOf({ model }: Launch): ModelRef | undefined {
  const [, providerID, id, variant] = REFERENCE.exec(model?.trim() ?? "") ?? [];
  return providerID && id ? { providerID, id, variant } : undefined;
}

/** Warns of a model that was meant for another host, and refuses one that the user misnamed. */
export function checkModel(launch: Launch): Diagnostic[] {
  const { persona } = launch.policy;
  const model = launch.model?.trim();
  if (!model || /^(?:inherit|default)$/i.test(model) || modelOf(launch)) return [];
  const cure = "Name one as PROVIDER/MODEL; `opencode models` lists them.";
  if (launch.model !== persona.model && !isModelAlias(model))
    throw PersonaError.of("unknown-model", `OpenCode has no model ${model}. ${cure}`);
  const message = `OpenCode has no model ${model}, so ${persona.name} runs on its default. ${cure}`;
  return [{ severity: "warning", code: "unsupported-setting", message, file: persona.path }];
}
