/** The commands that must start quickly. Each has a bundle of its own, without the others' code. */
export const QUICK_COMMANDS = ["hook", "check", "list", "render"];

/** The event of `process` that the launcher emits just before it saves a bundle's bytecode. */
export const SAVING_BYTECODE = "savingBytecode";

/** The bundle that can run these arguments. Only the full one holds the code to load an adapter. */
export function bundleFor(args: readonly string[]): string {
  if (args.some((argument) => argument.startsWith("--adapter"))) return "cli";
  return QUICK_COMMANDS.find((name) => name === args[0]) ?? "cli";
}
