import { fileURLToPath } from "node:url";

/** The arguments with which node runs cc-safety-net's hook. */
export const PEER_HOOK = [
  fileURLToPath(new URL("node_modules/cc-safety-net/dist/bin/cc-safety-net.js", import.meta.url)),
  "hook",
  "--claude-code",
];

/** Both hooks refuse this line, which shows that they have read and judged it. */
export const REFUSED_LINE = "git status && git push --force origin main";

/** A hook's input for a shell line. */
export const inputOf = (command, cwd) =>
  JSON.stringify({
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
    cwd,
  });
