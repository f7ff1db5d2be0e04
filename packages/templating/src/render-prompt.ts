import type { Diagnostic, Persona } from "@personakit/core";
import { withBudget } from "./engine/budget.js";
import { Rendering, type RenderOptions } from "./rendering.js";
import { TemplateError } from "./template-error.js";

/** A system prompt, and the warnings from making it. */
export interface RenderedPrompt {
  readonly prompt: string;
  readonly diagnostics: readonly Diagnostic[];
}

function describe({ message, line, fragment }: TemplateError, rendering: Rendering): Diagnostic {
  const { file, firstLine } = fragment ? { file: fragment, firstLine: 1 } : rendering.source;
  const where = line && !firstLine ? ` (line ${line} of the prompt)` : "";
  return {
    severity: "warning",
    code: "template-failed",
    message: `${message}${where}. The prompt is used as written, without rendering.`,
    file,
    line: line && firstLine && firstLine + line - 1,
  };
}

/**
 * Gives a persona's system prompt for one turn. A template is compiled once for each persona
 * object. One that cannot be rendered gives its raw text and a `template-failed` warning.
 */
export function renderPrompt(persona: Persona, options: RenderOptions = {}): RenderedPrompt {
  if (!persona.template) return { prompt: persona.prompt, diagnostics: [] };
  const rendering = new Rendering(persona, options);
  const { diagnostics } = rendering;
  try {
    return { prompt: withBudget(() => rendering.render()), diagnostics };
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    return { prompt: persona.prompt, diagnostics: [...diagnostics, describe(error, rendering)] };
  }
}
