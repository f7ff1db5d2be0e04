import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { type CallerTool, formatRefusal, type Launch } from "@personakit/core";

/** `flag_important`. It takes only a file that exists and that the persona is not denied. */
export function flagTool({ policy, cwd }: Launch, flag: (path: string) => void): CallerTool {
  return {
    name: "flag_important",
    description: "Marks a file as important, so that it is named to the next persona.",
    inputSchema: {
      type: "object",
      properties: { path: { type: "string", description: "The path of an existing file" } },
      required: ["path"],
    },
    call({ path }) {
      if (typeof path !== "string") throw new Error('Pass "path" as a string.');
      const absolute = resolve(cwd, path);
      const decision = policy.checkPath(absolute, "read");
      if (decision.verdict === "deny") throw new Error(formatRefusal(decision));
      if (!statSync(absolute, { throwIfNoEntry: false })?.isFile())
        throw new Error(`There is no file ${path}. Write it first.`);
      flag(relative(cwd, absolute));
      return `${path} is flagged.`;
    },
  };
}

/** `switch_persona`, for one turn. It takes only these names, so never a path. */
export function switchTool(
  names: readonly string[],
  ask: (name: string) => Promise<boolean>,
): CallerTool {
  let asked = false;
  return {
    name: "switch_persona",
    description: "Asks to hand this conversation to another persona, from the next message on.",
    inputSchema: {
      type: "object",
      properties: { name: { type: "string", enum: names } },
      required: ["name"],
    },
    async call({ name }) {
      if (typeof name !== "string" || !names.includes(name))
        throw new Error(`"name" must be one of: ${names.join(", ")}.`);
      // A second switch would be judged by the transitions of a persona that is not running yet.
      if (asked) throw new Error("A switch can be asked for only once in a turn.");
      asked = true;
      return (await ask(name))
        ? `${name} takes over at the next message. Your limits hold until then, so end your turn.`
        : "The user declined, and nothing has changed.";
    },
  };
}
