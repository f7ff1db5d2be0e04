// A server with extensions on stdio. Its one argument is the spec, as JSON.
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { extensionServer } from "./extension-server.mjs";

const spec = JSON.parse(process.argv[2]);
const build = await extensionServer(spec);
if (spec.legacy) await build().connect(new StdioServerTransport());
else serveStdio(build);
