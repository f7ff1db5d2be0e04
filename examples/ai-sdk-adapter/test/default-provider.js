// Loaded with --import. Makes the AI SDK's default provider a mock that plays $REPLIES.
import { mockModel } from "./mock-model.js";

const replies = JSON.parse(process.env.REPLIES);

globalThis.AI_SDK_DEFAULT_PROVIDER = {
  specificationVersion: "v3",
  languageModel: (id) =>
    mockModel(id, ({ model, system }) => replies.shift() ?? { text: `${model}: ${system}` }),
};
