import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** @param {string[]} keys */
const strings = (...keys) => ({
  type: "object",
  properties: Object.fromEntries(keys.map((key) => [key, { type: "string" }])),
  required: keys,
});

/**
 * The AI SDK brings no tools. These use the names and input keys that a policy knows.
 * @param {import("@personakit/sandbox").Sandbox} sandbox
 * @param {AbortSignal} [signal]
 * @returns {import("@personakit/core").CallerTool[]}
 */
export const hostTools = (sandbox, signal) => [
  {
    name: "Read",
    description: "Reads a text file.",
    inputSchema: strings("file_path"),
    call: ({ file_path }) => readFile(String(file_path), "utf8"),
  },
  {
    name: "Write",
    description: "Creates or replaces a text file.",
    inputSchema: strings("file_path", "content"),
    async call({ file_path, content }) {
      if (typeof content !== "string") throw new Error('Pass "content" as a string.');
      await mkdir(dirname(String(file_path)), { recursive: true });
      await writeFile(String(file_path), content);
      return "Written.";
    },
  },
  {
    name: "Bash",
    description: "Runs a line in a new bash, for up to two minutes.",
    inputSchema: strings("command"),
    async call({ command }) {
      const late = AbortSignal.timeout(120_000);
      const { stdout, stderr, status } = await sandbox.run(String(command), {
        signal: signal ? AbortSignal.any([signal, late]) : late,
      });
      return stdout + stderr + (status ? `\nFailed: ${status}` : "");
    },
  },
];
