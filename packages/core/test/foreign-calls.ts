/** Calls on these paths and shell lines, under other hosts' names for the tools. */
export const foreignCalls = (paths, lines) => [
  ...paths.flatMap((path) => [
    ...["view", "create", "write_file", "replace"].map((tool) => ({ tool, input: { path } })),
    ...["Add", "Update"].map((action) => ({
      tool: "apply_patch",
      input: { patch: `*** Begin Patch\n*** ${action} File: ${path}\n+a\n*** End Patch` },
    })),
  ]),
  ...lines.flatMap((line) => [
    { tool: "exec_command", input: { cmd: line } },
    { tool: "run_shell_command", input: { command: line } },
  ]),
];
