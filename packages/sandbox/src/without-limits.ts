import { resolve } from "node:path";
import type { Launch } from "@personakit/core";
import type { Sandbox } from "./open-sandbox.js";
import { runCommand, wordsOf } from "./run-command.js";

/** For a persona with no limits: commands run as they are. */
export function withoutLimits({ policy, cwd, env }: Launch, bash: string): Sandbox {
  return {
    policy,
    run: (command, options = {}) =>
      runCommand(
        { argv: wordsOf(command, bash, options), env: options.env ?? env, finish: async () => [] },
        resolve(cwd, options.cwd ?? "."),
        options,
      ),
    shell: () => bash,
    close: async () => {},
  };
}
