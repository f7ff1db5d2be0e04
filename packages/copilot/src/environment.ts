import { delimiter, dirname } from "node:path";
import { quoteWord } from "@personakit/core/internal";
import type { Fields, HostSession, Place } from "@personakit/host-kit";
import { writeRipgrep } from "./search.js";

/** The tokens that Copilot prefers to a stored login. */
export const LOGIN_VARIABLES = ["COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN"];

const PROVIDER_SECRETS = ["API_KEY", "API_KEY_COMMAND", "BEARER_TOKEN", "HEADERS"].map(
  (name) => `COPILOT_PROVIDER_${name}`,
);

/** Copilot keeps these from its shells and MCP servers. */
export const SECRET_VARIABLES = [...LOGIN_VARIABLES, ...PROVIDER_SECRETS];

/** The login variables that hold the persona's own tokens. */
const grantedOf = ({ launch }: HostSession): string[] =>
  LOGIN_VARIABLES.filter((name) => launch.grantedVariables?.includes(name) && launch.env[name]);

/** What Copilot's environment has beyond the launch's. */
export function hostEnvironment(session: HostSession): Place["env"] {
  const { launch, place } = session;
  const granted = grantedOf(session).map((name) => [`PERSONAKIT_${name}`, launch.env[name]]);
  return {
    ...launch.login,
    ...Object.fromEntries(granted),
    // It would trust the project and approve every call.
    COPILOT_ALLOW_ALL: undefined,
    USE_TGREP: "false",
    USE_BUILTIN_RIPGREP: "false",
    PATH: `${dirname(writeRipgrep(session))}${delimiter}${place.env.PATH}`,
  };
}

/** What goes before a command: the persona's tokens, and the user's PATH, which Copilot reorders. */
export function commandPrefix(session: HostSession): string {
  const tokens = grantedOf(session).map((name) => `${name}="$PERSONAKIT_${name}" `);
  return `${tokens.join("")}PATH=${quoteWord(session.place.env.PATH ?? "")} `;
}

/** The user's own model provider. Headless, Copilot does not read these variables itself. */
export function providerOf(env: Place["env"]): Fields | undefined {
  const read = (name: string) => env[`COPILOT_PROVIDER_${name}`] || undefined;
  const count = (name: string) => Number(read(name)) || undefined;
  if (!read("BASE_URL")) return undefined;
  const headers = (read("HEADERS") ?? "").split(/\n|\\n/).flatMap((line) => {
    const [, name, value = ""] = /^\s*([^:\s]+)\s*:(.*)/.exec(line) ?? [];
    return name ? [[name, value.trim()]] : [];
  });
  return {
    type: read("TYPE") ?? "openai",
    baseUrl: read("BASE_URL"),
    apiKey: read("API_KEY"),
    apiKeyCommand: read("API_KEY_COMMAND"),
    bearerToken: read("BEARER_TOKEN"),
    wireApi: read("WIRE_API"),
    transport: read("TRANSPORT"),
    azure: read("AZURE_API_VERSION") && { apiVersion: read("AZURE_API_VERSION") },
    modelId: read("MODEL_ID"),
    wireModel: read("WIRE_MODEL"),
    maxPromptTokens: count("MAX_PROMPT_TOKENS"),
    maxOutputTokens: count("MAX_OUTPUT_TOKENS"),
    headers: Object.fromEntries(headers),
  };
}
