// LangChain is large, so only the system tests install it. They check this against the real one.
declare module "langchain" {
  export class ToolMessage {
    constructor(fields: { content: string; tool_call_id: string; name: string; status: "error" });
  }
}
