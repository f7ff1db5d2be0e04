import type { Diagnostic, Persona } from "@personakit/core";
import { append, withBudget } from "./engine/budget.js";
import { Rendering, type RenderOptions } from "./rendering.js";
import type { Written } from "./sources/files.js";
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
  const diagnostics: Diagnostic[] = [];
  let prompt = "";
  const render = (written: Written): string => {
    if (!written.template) return written.prompt;
    const rendering = new Rendering(persona, written, options);
    try {
      const text = withBudget(() => rendering.render());
      // The limit on size holds for all parts together.
      append(prompt, text);
      return text;
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      rendering.diagnostics.push(describe(error, rendering));
      return written.prompt;
    } finally {
      diagnostics.push(...rendering.diagnostics);
    }
  };
  for (const part of persona.promptParts ?? [persona]) {
    const text = render(part);
    prompt += prompt && text ? `\n\n${text}` : text;
  }
  return { prompt, diagnostics };
}
