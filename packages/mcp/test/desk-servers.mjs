// One server on each SDK. `effects` is a file that gets a line for each thing that is really done.
import { appendFileSync } from "node:fs";

const info = { name: "desk", version: "1" };
const text = (value) => ({ content: [{ type: "text", text: String(value) }] });
const QUESTION = {
  message: "Whose name?",
  requestedSchema: { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
};

function addPlainTools(server, effects) {
  const done = (what) => {
    appendFileSync(effects, `${what}\n`);
    return text(what);
  };
  for (const name of ["read", "erase", "purge"]) server.registerTool(name, {}, () => done(name));
  server.registerTool("crash", {}, () => process.exit(3));
  return done;
}

export async function deskOnSdk1(effects) {
  const { McpServer } = await import("@modelcontextprotocol/sdk/server/mcp.js");
  const server = new McpServer(info);
  const done = addPlainTools(server, effects);
  for (const tool of ["greet", "sign"]) {
    server.registerTool(tool, {}, async ({ requestId }) => {
      const ask = () => server.server.elicitInput(QUESTION, { relatedRequestId: requestId });
      const names = [await ask(), ...(tool === "sign" ? [await ask()] : [])];
      return done(`${tool} ${names.map(({ content }) => content.name).join(" ")}`);
    });
  }
  return server;
}

export async function deskOnSdk2(effects) {
  const { acceptedContent, inputRequired, McpServer } = await import(
    "@modelcontextprotocol/server"
  );
  const server = new McpServer(info, { capabilities: { resources: { subscribe: true } } });
  const done = addPlainTools(server, effects);
  /** Asks for `count` names, one in each round, and keeps those so far in its state. */
  const withNames = (count, { mcpReq }, use) => {
    const latest = acceptedContent(mcpReq.inputResponses, "who")?.name;
    const names = [...JSON.parse(mcpReq.requestState() ?? "[]"), ...(latest ? [latest] : [])];
    if (names.length === count) return use(names.join(" "));
    const inputRequests = { who: inputRequired.elicit(QUESTION) };
    return inputRequired({ inputRequests, requestState: JSON.stringify(names) });
  };
  server.registerTool("greet", {}, (ctx) => withNames(1, ctx, (names) => done(`greet ${names}`)));
  server.registerTool("sign", {}, (ctx) => withNames(2, ctx, (names) => done(`sign ${names}`)));
  server.registerTool("count", {}, () => ({ ...text("[1,2]"), structuredContent: [1, 2] }));
  server.registerTool("touch", {}, async () => {
    server.registerTool("fresh", {}, () => done("fresh"));
    await server.server.sendResourceUpdated({ uri: "desk://card" });
    return text("touched");
  });
  server.registerResource("card", "desk://card", {}, (uri, ctx) =>
    withNames(1, ctx, (name) => ({ contents: [{ uri: uri.href, text: name }] })),
  );
  return server;
}
