// A server with no SDK, so that it can take and give what an SDK would not.
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";

const serverInfo = { name: "sizes", version: "1" };
const tools = ["digest", "nest"].map((name) => ({ name, inputSchema: { type: "object" } }));

function resultOf({ method, params }) {
  if (method === "initialize") {
    const { protocolVersion } = params;
    return JSON.stringify({ protocolVersion, capabilities: { tools: {} }, serverInfo });
  }
  if (method === "tools/list") return JSON.stringify({ tools });
  if (method !== "tools/call") return undefined;
  const { depth = 0, content = "", pad = 0 } = params.arguments;
  const text = createHash("sha256").update(JSON.stringify(content)).digest("hex");
  const nested = `${"[".repeat(depth)}0${"]".repeat(depth)}`;
  return `{"content":[{"type":"text","text":"${text}"}],"structuredContent":{"a":${nested},"pad":"${"x".repeat(pad)}"}}`;
}

for await (const line of createInterface(process.stdin)) {
  const message = JSON.parse(line);
  if (message.id === undefined) continue;
  const result = resultOf(message);
  const answer = result ? `"result":${result}` : '"error":{"code":-32601,"message":"Unknown"}';
  console.log(`{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},${answer}}`);
}
