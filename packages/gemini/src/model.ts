import type { Launch } from "@personakit/core";
import { isModelAlias } from "@personakit/host-kit";

const OF_ANOTHER_MAKER = /^(?:gpt-|o\d)|claude|\//i;

/** The launch's model as Gemini CLI names it, unless it is meant for another host. */
export function modelOf({ model }: Launch): string | undefined {
  const name = model?.replace(/^(?:google|gemini|models)\//, "");
  return name && !isModelAlias(name) && !OF_ANOTHER_MAKER.test(name) ? name : undefined;
}
