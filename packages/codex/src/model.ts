import type { Diagnostic, Launch } from "@personakit/core";
import type { Fields, HostSession, Place } from "@personakit/host-kit";

/** Wave's tiers, and the models of Anthropic and Google. Any other may be of the user's provider. */
const FOR_ANOTHER_HOST =
  /^(?:(?:cheapest|balanced|strongest|best|haiku|sonnet|opus|opusplan|fable)(?:\[1m\])?$|claude-|gemini-|anthropic\/|google\/)/i;

/** The model to ask Codex for. Undefined means its default. */
export function modelOf({ model = "" }: Launch): string | undefined {
  if (/^(?:inherit|default)?$/.test(model) || FOR_ANOTHER_HOST.test(model)) return undefined;
  return model.replace(/^openai\//, "");
}

/** Warns of a model or a temperature that Codex will not get. */
export function unusedSettings({ model = "", policy: { persona } }: Launch): Diagnostic[] {
  const messages = [
    FOR_ANOTHER_HOST.test(model) &&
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
