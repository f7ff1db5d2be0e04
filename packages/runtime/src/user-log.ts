import { PersonaError } from "@personakit/core";
import { type OpenLogOptions, openLog, type RunLog } from "@personakit/core/internal";
import { loadUserConfig } from "@personakit/discovery";

/**
 * Like `openLog`, unless the user's config has `log = false`. A project has no say in it.
 *
 * @throws PersonaError when the config is broken.
 */
export function openUsersLog(options: OpenLogOptions = {}): RunLog | undefined {
  const { values, path } = loadUserConfig(options);
  const { log = true } = values;
  if (typeof log === "boolean") return log ? openLog(options) : undefined;
  const message = "Write `log = false` or `log = true`, above the first [table].";
  throw PersonaError.of("invalid-config", message, { file: path });
}
