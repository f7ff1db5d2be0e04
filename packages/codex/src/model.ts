import type { Diagnostic, Launch } from "@personakit/core";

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
    message ? { severity: "warning", code: "unsupported-setting", message, file: persona.path } : [],
  );
}
