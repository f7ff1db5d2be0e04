import { fileURLToPath } from "node:url";

const reference = (name) =>
  fileURLToPath(
    new URL(
      `../../../packages/mcp/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`,
      import.meta.url,
    ),
  );

/** The command of the real filesystem server. */
export const FILESYSTEM = [process.execPath, reference("filesystem"), "."];

/** A config with the real filesystem and memory servers, and any others given. */
export const serversJson = (more = {}) =>
  JSON.stringify({
    mcpServers: {
      fs: { command: process.execPath, args: FILESYSTEM.slice(1) },
      memory: { command: process.execPath, args: [reference("memory")] },
      ...more,
    },
  });
