/** The commands that must start quickly. Each has a bundle of its own, without the others' code. */
export const QUICK_COMMANDS = ["hook", "check", "list", "render"];
