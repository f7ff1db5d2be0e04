// A desk server on stdio: KIND EFFECTS_FILE.
import { deskOnSdk1, deskOnSdk2 } from "./desk-servers.mjs";

const [kind, effects] = process.argv.slice(2);
if (kind.startsWith("1.x")) {
  const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
  const server = await deskOnSdk1(effects);
  // As servers on the Rust SDK do.
  if (kind === "1.x strict") {
    process.stdin.once("data", (first) => first.includes('"initialize"') || process.exit(1));
  }
  await server.connect(new StdioServerTransport());
} else {
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  serveStdio(() => deskOnSdk2(effects), kind === "2 strict" ? { legacy: "reject" } : {});
}
