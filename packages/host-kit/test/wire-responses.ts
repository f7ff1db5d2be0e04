// OpenAI Responses, for the scripted model. A tool in a namespace is named `namespace.tool`.
import { asksForLabel, textOf } from "./wire-text.js";

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

const namesOf = ({ type, name = type, tools }) =>
  type === "namespace" ? tools.map((tool) => `${name}.${tool.name}`) : name;

function roleOf({ role, type = "" }) {
  if (type.endsWith("_output")) return "tool";
  if (role === "assistant" || type.endsWith("_call")) return "model";
  return role === "user" || type === "agent_message" ? "user" : undefined;
}

function callItem({ id, tool, input }) {
  const [name, namespace] = tool.split(".").reverse();
  const call = { id: `item_${id}`, call_id: id, name, namespace, status: "completed" };
  return typeof input === "string"
    ? { ...call, type: "custom_tool_call", input }
    : { ...call, type: "function_call", arguments: JSON.stringify(input) };
}

export const responsesWire = {
  path: /\/responses(\?|$)/,
  isSide: asksForLabel,
  read({ model, instructions, input, tools = [] }) {
    const said = input.filter(roleOf).map((item) => ({
      role: roleOf(item),
      text: textOf(item.content ?? item.output),
      id: item.call_id,
    }));
    const rules = input.filter(({ role }) => role === "system" || role === "developer");
    const system = [instructions, ...rules.map(({ content }) => textOf(content))];
    return {
      model,
      messages: input,
      system: system.filter(Boolean).join("\n"),
      tools: [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap(namesOf),
      said,
      results: said.filter(({ role }) => role === "tool"),
    };
  },
  write({ text, calls }, { model, body }, id) {
    const content = [{ type: "output_text", text, annotations: [] }];
    const message = { type: "message", id: `item_${id}`, role: "assistant", content };
    const output = calls.length > 0 ? calls.map(callItem) : [message];
    const response = { id, object: "response", created_at: 1, model, usage };
    const completed = { ...response, status: "completed", output };
    if (!body.stream) return { json: completed };
    const eventsOf = (item, output_index) => {
      const place = { output_index, item_id: item.id, content_index: 0 };
      const start = [
        { type: "response.output_item.added", output_index, item: { ...item, content: [] } },
        { type: "response.output_text.delta", ...place, delta: text },
      ];
      const done = { type: "response.output_item.done", output_index, item };
      return item === message ? [...start, done] : [done];
    };
    return {
      events: [
        { type: "response.created", response },
        ...output.flatMap(eventsOf),
        { type: "response.completed", response: completed },
      ],
    };
  },
};
