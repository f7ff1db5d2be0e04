import { type Command, Option } from "commander";

/** Adds a command. Its examples end its help, and follow each mistake in its usage. */
export function addCommand(
  parent: Command,
  name: string,
  description: string,
  examples: readonly string[],
): Command {
  const path = parent.parent ? `${parent.name()} ${name}` : name;
  const text = formatExamples(examples.map((args) => `${path} ${args}`.trimEnd()));
  return parent
    .command(name)
    .description(description)
    .addHelpText("after", text)
    .showHelpAfterError(`${text}\n\nRun "persona ${path} --help" for its options.`);
}

/** The end of a help text. Each example is the arguments of `persona`. */
export function formatExamples(examples: readonly string[]): string {
  return `\nExamples:${examples.map((args) => `\n  persona ${args}`).join("")}`;
}

/** An option that may be given several times, and collects its values. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser(
    (value, earlier: string[] = []) => [...earlier, value],
  );
}
