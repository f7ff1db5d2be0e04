import type { Diagnostic, Launch } from "@personakit/core";
import { type Fields, type HostSession, isModelAlias, type Place } from "@personakit/host-kit";
import { maySearchWeb } from "./settings.js";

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

/** Warns of a model, a temperature or a web search that Codex will not get. */
export function unusedSettings(launch: Launch): Diagnostic[] {
  const { model = "", policy } = launch;
  const { persona } = policy;
  const wantsWeb = persona.allow
    .flatMap(({ rules }) => rules)
    .some(
      ({ tool }) => /^Web(?:Search|Fetch)$/.test(tool) && policy.access(tool).access !== "hidden",
    );
  const messages = [
    isForAnotherHost(model) &&
      `${model} is a model for another host, so Codex uses its default. Pick one with --model.`,
    persona.temperature !== undefined &&
      `Codex takes no temperature, so ${persona.name} runs without its temperature of ${persona.temperature}.`,
    wantsWeb &&
      !maySearchWeb(launch) &&
      `Codex has one web tool, which searches and opens pages unchecked, so ${persona.name} runs without it. It needs both WebSearch and WebFetch, with no limit on either.`,
  ];
  return messages.flatMap((message) =>
    message
      ? { severity: "warning", code: "unsupported-setting", message, file: persona.path }
      : [],
  );
}

/** Codex's list of models as JSON, with `changes` made to each. Undefined leaves the list alone. */
export async function modelCatalog(
  session: HostSession,
  flags: readonly string[],
  place: Partial<Place>,
  changes: Fields,
): Promise<string | undefined> {
  if (Object.keys(changes).length === 0) return undefined;
  for await (const { models } of session.start([...flags, "debug", "models"], place).events) {
    if (!Array.isArray(models) || models.length === 0) continue;
    return JSON.stringify({ models: models.map((model: Fields) => ({ ...model, ...changes })) });
  }
  return undefined;
}
