import {
  cleanText,
  createPolicy,
  LIMITS,
  nodeFileSystem,
  PersonaError,
  readText,
} from "@personakit/core";
import { type PromptContext, renderPrompt, toolContext } from "@personakit/templating";
import * as v from "valibot";
import { openPersona, type PersonaOptions } from "../open-persona.js";
import { reportDiagnostic } from "../report.js";
import { printableLines, printJson, write } from "../terminal.js";

interface RenderOptions extends PersonaOptions {
  readonly context?: string;
  readonly json?: boolean;
}

const text = v.optional(v.string());
const names = v.optional(v.array(v.string()));
const CONTEXT = v.pipe(
  v.custom((data) => !Array.isArray(data), "Expected an object, not a list"),
  v.looseObject({
    supports_vision: v.optional(v.boolean()),
    persona_name: text,
    model_id: text,
    provider_id: text,
    model_variant: text,
    session_id: text,
    cwd: text,
    current_date: text,
    tools: names,
    denied_tools: names,
    skills: names,
    mcp_servers: names,
    project_vars: v.optional(v.record(v.string(), v.unknown())),
  }),
);

function readContext(file: string): PromptContext {
  const raw = readText(nodeFileSystem, file, LIMITS.manifestBytes, { file }).text;
  const json = cleanText(raw, LIMITS.manifestBytes, file);
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), CONTEXT), json);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const message = `${v.getDotPath(issue) ?? "The context"}: ${issue.message}. Write one JSON object, such as {"model_id": "sonnet", "tools": ["Read"]}.`;
  throw PersonaError.of("bad-context", message, { file });
}

/** `persona render`: prints the system prompt. */
export function render(argument: string, options: RenderOptions): void {
  const given = options.context === undefined ? {} : readContext(options.context);
  const { persona, root } = openPersona(argument, options);
  const context = { ...toolContext(createPolicy(persona, { root })), ...given };
  const { prompt, diagnostics } = renderPrompt(persona, { context, root });
  diagnostics.forEach(reportDiagnostic);
  if (options.json) printJson({ prompt, diagnostics: [...persona.diagnostics, ...diagnostics] });
  else write(`${printableLines(prompt)}\n`);
}
