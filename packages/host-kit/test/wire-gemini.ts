// The Gemini API, for the scripted model.
import { textOf } from "./wire-text.js";

const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
const isStreamed = ({ url }) => url.includes(":streamGenerateContent");

function partOf(role, { text = "", functionResponse }) {
  if (!functionResponse) return { role, text };
  const { id, response } = functionResponse;
  const told = response.output ?? response.error ?? response;
  return { role: "tool", id, text: typeof told === "string" ? told : JSON.stringify(told) };
}

export const geminiWire = {
  path: /:(streamG|g)enerateContent/,
  /** Gemini CLI streams the conversation, and nothing else. */
  isSide: (request) => !isStreamed(request),
  read({ contents, systemInstruction, tools = [] }, url) {
    const said = contents.flatMap(({ role, parts }) => parts.map((part) => partOf(role, part)));
    return {
      model: decodeURIComponent(/models\/([^:]+)/.exec(url)[1]),
      messages: contents,
      system: textOf(systemInstruction?.parts),
      tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
      said,
      results: said.filter(({ role }) => role === "tool"),
    };
  },
  write({ text, calls }, request) {
    const made = calls.map(({ id, tool, input }) => ({
      functionCall: { id, name: tool, args: input },
    }));
    const content = { role: "model", parts: made.length > 0 ? made : [{ text }] };
    const json = { candidates: [{ content, finishReason: "STOP" }], usageMetadata };
    return isStreamed(request) ? { events: [json] } : { json };
  },
};
