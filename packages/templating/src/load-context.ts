import { LIMITS, nodeFileSystem, PersonaError } from "@personakit/core";
import { cleanText, readText } from "@personakit/core/internal";
import * as v from "valibot";
import type { PromptContext } from "./context.js";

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

/**
 * Reads a template's variables from a JSON file.
 *
 * @throws PersonaError when the file is not one object, or a known variable has the wrong type.
 */
export function loadContext(file: string): PromptContext {
  const raw = readText(nodeFileSystem, file, LIMITS.manifestBytes, { file }).text;
  const json = cleanText(raw, LIMITS.manifestBytes, file);
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), CONTEXT), json);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const message = `${v.getDotPath(issue) ?? "The context"}: ${issue.message}. Write one JSON object, such as {"model_id": "sonnet", "tools": ["Read"]}.`;
  throw PersonaError.of("bad-context", message, { file });
}
