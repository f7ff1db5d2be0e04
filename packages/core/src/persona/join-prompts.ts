import type { Persona, PromptPart } from "./persona.js";

type Prompt = Pick<Persona, "prompt" | "template" | "promptMode" | "promptParts">;

/**
 * The prompt of a child, given its parents in order and then itself. Each prompt that is not empty
 * replaces those before it, or with `prompt_mode: append` follows them.
 */
export function joinPrompts(personas: readonly Persona[]): Prompt {
  const written = personas.filter(({ prompt }) => prompt !== "");
  const start = written.findLastIndex(({ promptMode }) => promptMode !== "append");
  const keepsHosts = start < 0 && personas.some(({ promptMode }) => promptMode === "append");
  const all = written.slice(Math.max(start, 0)).flatMap(partsOf);
  // Two parents may have one ancestor, whose text is said once.
  const parts = [...new Map(all.map((part) => [part.prompt, part])).values()];
  return {
    prompt: parts.map(({ prompt }) => prompt).join("\n\n"),
    template: parts.some(({ template }) => template),
    ...(keepsHosts && { promptMode: "append" }),
    ...(parts.length > 1 && { promptParts: parts }),
  };
}

function partsOf({ promptParts, prompt, template, path, files }: Persona): readonly PromptPart[] {
  return promptParts ?? [{ prompt, template, path, files }];
}
