import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** Where Personakit keeps what outlasts a run. */
export function stateFolder(env: Readonly<Record<string, string | undefined>>): string {
  const { XDG_STATE_HOME: set = "", HOME } = env;
  return join(isAbsolute(set) ? set : join(HOME || homedir(), ".local/state"), "personakit");
}
