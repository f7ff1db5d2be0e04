import { convertArrayToReadableStream, MockLanguageModelV3 } from "ai/test";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/** The AI SDK's mock language model, with its replies taken from a scripted model. */
export function mockModel(modelId, scripted) {
  return new MockLanguageModelV3({
    modelId,
    async doStream({ prompt, tools = [] }) {
      const reply = await scripted({
        model: modelId,
        system: prompt.find(({ role }) => role === "system")?.content ?? "",
        tools: tools.map(({ name }) => name),
        messages: prompt.filter(({ role }) => role !== "system"),
      });
      const id = `part-${prompt.length}`;
      const parts = reply.tool
        ? [
            {
              type: "tool-call",
              toolCallId: id,
              toolName: reply.tool,
              input: JSON.stringify(reply.input),
            },
          ]
        : [
            { type: "text-start", id },
            { type: "text-delta", id, delta: reply.text },
            { type: "text-end", id },
          ];
      const finishReason = { unified: reply.tool ? "tool-calls" : "stop" };
      return {
        stream: convertArrayToReadableStream([...parts, { type: "finish", finishReason, usage }]),
      };
    },
  });
}
