import type { Launch } from "@personakit/core";

const OF_ANOTHER_HOST =
  /^(?:(?:default|best|sonnet|opus|opusplan|haiku|fable|inherit|cheapest|balanced|strongest)(?:\[1m\])?$|gpt-|o\d|.*(?:claude|\/))/i;

/** The launch's model as Gemini CLI names it, unless it is meant for another host. */
export function modelOf({ model }: Launch): string | undefined {
  const name = model?.replace(/^(?:google|gemini|models)\//, "");
  return name && !OF_ANOTHER_HOST.test(name) ? name : undefined;
}
