import type { Diagnostic, Launch } from "@personakit/core";
import { type Fields, type HostSession, isModelAlias, type Place } from "@personakit/host-kit";

const DEFAULT = /^(?:inherit|default)?$/i;

/** Aliases, and the models of Anthropic and Google. Any other may be of the user's provider. */
const isForAnotherHost = (model: string): boolean =>
  !DEFAULT.test(model) &&
  (isModelAlias(model) || /^(?:claude-|gemini-|anthropic\/|google\/)/i.test(model));

/** The model to ask Codex for. Undefined means its default. */
export function modelOf({ model = "" }: Launch): string | undefined {
  if (DEFAULT.test(model) || isForAnotherHost(model)) return undefined;
  return model.replace(/^openai\//, "");
}

/** Warns of a model or a temperature that Codex will not get. */
export function unusedSettings({ model = "", policy: { persona } }: Launch): Diagnostic[] {
  const messages = [
    isForAnotherHost(model) &&
      `${model} is a model for another host, so Codex uses its default. Pick one with --model.`,
    persona.temperature !== undefined &&
      `Codex takes no temperature, so ${persona.name} runs without its temperature of ${persona.temperature}.`,
  ];
  return messages.flatMap((message) =>
    message
      ? { severity: "warning", code: "unsupported-setting", message, file: persona.path }
      : [],
  );
}

/**
 * Codex's list of models as JSON, with none taking `apply_patch`, which no setting hides. Without
 * the list that tool is offered, and its calls are refused.
 */
export async function modelsWithoutPatch(
  session: HostSession,
  flags: readonly string[],
  place: Partial<Place>,
): Promise<string | undefined> {
  for await (const { models } of session.start([...flags, "debug", "models"], place).events) {
    if (!Array.isArray(models) || models.length === 0) continue;
    const without = models.map((model: Fields) => ({ ...model, apply_patch_tool_type: null }));
    return JSON.stringify({ models: without });
  }
  return undefined;
}
