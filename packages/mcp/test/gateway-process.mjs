// The built gateway on this process's own stdio, for tests that send it signals.
import { createPolicy, parsePersona } from "@personakit/core";
import { serveStdio } from "../dist/index.js";

await serveStdio({
  policy: createPolicy(parsePersona("---\nname: open\n---\nHelp.", { path: "PERSONA.md" })),
  name: "notes",
  server: { command: process.execPath, args: process.argv.slice(2) },
});
