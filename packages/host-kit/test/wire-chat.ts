// OpenAI Chat Completions, streamed and not, for the scripted model.
import { asksForLabel, textOf } from "./wire-text.js";

const ROLES = { user: "user", assistant: "model", tool: "tool" };
const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };

const toolCall = ({ id, tool: name, input }, index) =>
  typeof input === "string"
    ? { index, id, type: "custom", custom: { name, input } }
    : { index, id, type: "function", function: { name, arguments: JSON.stringify(input) } };

export const chatWire = {
  path: /\/chat\/completions(\?|$)/,
  isSide: asksForLabel,
  read({ model, messages, tools = [] }) {
    const parts = messages.map(({ role, content, tool_call_id: id }) => ({
      role: ROLES[role],
      text: textOf(content),
      id,
    }));
    return {
      model,
      messages,
      system: textOf(parts.filter(({ role }) => !role)),
      tools: tools.map((tool) => tool[tool.type]?.name ?? tool.type),
      said: parts.filter(({ role }) => role),
      results: parts.filter(({ role }) => role === "tool"),
    };
  },
  write({ text = null, calls }, { model, body }, id) {
    const hasCalls = calls.length > 0;
    const tool_calls = hasCalls ? calls.map(toolCall) : undefined;
    const message = { role: "assistant", content: text, tool_calls };
    const finish_reason = hasCalls ? "tool_calls" : "stop";
    const of = (object, choice) => ({
      ...{ id, object, model, created: 1 },
      choices: [{ index: 0, ...choice }],
    });
    if (!body.stream)
      return { json: { ...of("chat.completion", { message, finish_reason }), usage } };
    return {
      events: [
        of("chat.completion.chunk", { delta: message, finish_reason: null }),
        { ...of("chat.completion.chunk", { delta: {}, finish_reason }), usage },
        "[DONE]",
      ],
    };
  },
};
