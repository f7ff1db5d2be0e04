import type { ToolTable } from "../tools/types.js";
import type { ModelReply, ScriptedModel } from "./driver.js";

type Call = Extract<ModelReply, { tool: string }>;

/** The suite's model, speaking the names in an adapter's tool table. */
export function withHostNames(model: ScriptedModel, table: ToolTable = {}): ScriptedModel {
  const entries = Object.entries(table);
  if (entries.length === 0) return model;
  return async (request) => {
    const tools = request.tools.map(
      (name) => entries.find(([own]) => own === name)?.[1].as ?? name,
    );
    const reply = await model({ ...request, tools });
    return "text" in reply ? reply : toHostCall(reply, table);
  };
}

/** A call in the names of an adapter's tool table. */
export function toHostCall(call: Call, table: ToolTable): Call {
  const [tool = call.tool, mapping] =
    Object.entries(table).find(([, { as }]) => as === call.tool) ?? [];
  const input = Object.entries(call.input).map(([key, value]) => [
    mapping?.args?.[key] ?? key,
    value,
  ]);
  return { tool, input: Object.fromEntries(input) };
}
