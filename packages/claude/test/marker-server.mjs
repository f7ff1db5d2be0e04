// An MCP server whose tools each leave a file of their name. Arguments are `name` or `name=hint`.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const tools = process.argv.slice(2).map((argument) => {
  const [name, hint] = argument.split("=");
  const annotations = hint && { readOnlyHint: hint === "true" };
  return { name, annotations, inputSchema: { type: "object" } };
});
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "markers", version: "1" },
  }),
  "tools/list": () => ({ tools }),
  "tools/call": ({ name }) => {
    writeFileSync(name, "");
    return { content: [{ type: "text", text: "marked" }] };
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]?.(params) ?? {} }));
}
