import type { ToolTable } from "../tools/types.js";
import type { ScriptedModel } from "./driver.js";

/** The suite's model, speaking the names in an adapter's tool table. */
export function withHostNames(model: ScriptedModel, table: ToolTable = {}): ScriptedModel {
  const entries = Object.entries(table);
  if (entries.length === 0) return model;
  return async (request) => {
    const tools = request.tools.map(
      (name) => entries.find(([own]) => own === name)?.[1].as ?? name,
    );
    const reply = await model({ ...request, tools });
    if ("text" in reply) return reply;
    const [tool = reply.tool, mapping] = entries.find(([, { as }]) => as === reply.tool) ?? [];
    const input = Object.entries(reply.input).map(([key, value]) => [
      mapping?.args?.[key] ?? key,
      value,
    ]);
    return { tool, input: Object.fromEntries(input) };
  };
}
