// The tools and the prompt of the conformance server that ask the client for input.
import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  inputResponse,
} from "@modelcontextprotocol/server";

export const text = (value) => ({ type: "text", text: value });
const titled = ["a", "b"].map((value) => ({ const: value, title: value.toUpperCase() }));
const choice = { type: "string", enum: ["a", "b"] };
const string = { type: "string" };

const form = (properties) => ({
  method: "elicitation/create",
  params: { message: "Fill this in", requestedSchema: { type: "object", properties } },
});
const name = form({ name: string });
const confirm = form({ ok: { type: "boolean" } });
const sample = inputRequired.createMessage({
  messages: [{ role: "user", content: text("Say something") }],
  maxTokens: 100,
});
const roots = inputRequired.listRoots();

/** The only states that the server gives out, and so the only ones that it accepts. */
export const STATES = ["first-round", "second-round"];

/** Asks until every question has an answer, and then repeats the answers. */
const ask =
  (inputRequests, requestState) =>
  ({ mcpReq: { inputResponses } }) => {
    const isOpen = (key) => inputResponse(inputResponses, key).kind === "missing";
    if (Object.keys(inputRequests).some(isOpen)) {
      return inputRequired({ inputRequests, requestState });
    }
    return [text(`state-ok ${JSON.stringify(inputResponses)}`)];
  };

export const QUESTION_TOOLS = {
  test_sampling: ask({ sample }),
  test_missing_capability: ask({ sample }),
  test_streaming_elicitation: ask({ name }),
  test_elicitation: ask({ user: form({ username: string, email: string }) }),
  test_elicitation_sep1034_defaults: ask({
    user: form({
      name: { type: "string", default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    }),
  }),
  test_elicitation_sep1330_enums: ask({
    choices: form({
      untitledSingle: choice,
      titledSingle: { type: "string", oneOf: titled },
      legacyEnum: { ...choice, enumNames: ["A", "B"] },
      untitledMulti: { type: "array", items: choice },
      titledMulti: { type: "array", items: { anyOf: titled } },
    }),
  }),
  test_input_required_result_elicitation: ask({ user_name: name }),
  test_input_required_result_sampling: ask({ capital_question: sample }),
  test_input_required_result_list_roots: ask({ client_roots: roots }),
  test_input_required_result_request_state: ask({ confirm }, STATES[0]),
  test_input_required_result_tampered_state: ask({ confirm }, STATES[0]),
  test_input_required_result_multiple_inputs: ask(
    { user_name: name, greeting: sample, client_roots: roots },
    STATES[0],
  ),
  test_input_required_result_multi_round(context) {
    const second = ask({ step2: form({ color: string }) }, STATES[1]);
    return (context.mcpReq.requestState() ? second : ask({ step1: name }, STATES[0]))(context);
  },
  test_input_required_result_capabilities(context) {
    const { sampling, elicitation } = context.mcpReq.envelope[CLIENT_CAPABILITIES_META_KEY];
    return ask({ ...(sampling && { sample }), ...(elicitation && { name }) })(context);
  },
};

export const questionPrompt = ask({ user_context: form({ context: string }) });
