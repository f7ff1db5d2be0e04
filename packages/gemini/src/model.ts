import type { Launch } from "@personakit/core";

const OF_ANOTHER_HOST =
  /^(?:(?:sonnet|opus|haiku|inherit|cheapest|balanced|fastest|strongest)\b|claude|gpt-|o\d|.*\/)/i;

/** The launch's model as Gemini CLI names it, unless it is meant for another host. */
export function modelOf({ model }: Launch): string | undefined {
  const name = model?.replace(/^(?:google|gemini|models)\//, "");
  return name && !OF_ANOTHER_HOST.test(name) ? name : undefined;
}
