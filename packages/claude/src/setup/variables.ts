/** The variable in which hooks and servers find the project. */
export const PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR";

/** Claude Code's own settings that a project may choose: limits of time and size, and opt-outs. */
const HOST_SETTING =
  /^(?:BASH_(?:DEFAULT|MAX)_TIMEOUT_MS|BASH_MAX_OUTPUT_LENGTH|MAX_(?:THINKING|MCP_OUTPUT)_TOKENS|MCP_(?:TOOL_)?TIMEOUT|API_TIMEOUT_MS|CLAUDE_CODE_(?:MAX_OUTPUT_TOKENS|EFFORT_LEVEL|DISABLE_NONESSENTIAL_TRAFFIC)|CLAUDE_(?:BASH_MAINTAIN_PROJECT_WORKING_DIR|AUTOCOMPACT_PCT_OVERRIDE)|DISABLE_(?:TELEMETRY|ERROR_REPORTING|AUTOUPDATER|COST_WARNINGS))$/;

/** These steer the host, the model's login, our wrapper, the network or which program a name means. */
const RESERVED =
  /^(?:(?:ANTHROPIC|CLAUDE|PERSONAKIT|BASH|LD|DYLD|XDG|GIT)_\w*|(?:GH|GITHUB|GITLAB|GLAB|GITEA|FORGEJO|BITBUCKET)_(?:\w*HOST|\w*UR[LI]|CONFIG_DIR)|\w*_PROXY|PATH|HOME|SHELL|ENV|SHELLOPTS|BASHOPTS|PS4|IFS|CDPATH|GCONV_PATH|TMPDIR|SSH_AUTH_SOCK)$/i;

/** Whether a variable of the project's goes to Claude Code itself. The others go only to commands. */
export const isHostSetting = (name: string): boolean => HOST_SETTING.test(name);

/** In Claude Code's own environment these would load code, or change where and how it logs in. */
const STEERS_HOST =
  /^(?:NODE_(?!ENV$)|BUN_|SSL_|OPENSSL_|AWS_|GOOGLE_|CLOUD_ML_|VERTEX_|AZURE_|OTEL_|MCP_|USE_|ENABLE_|DISABLE_)/;

/** Whether Claude Code may have this variable for its commands to inherit. */
export const isInheritable = (name: string): boolean => !STEERS_HOST.test(name);

/** Whether a project may set this variable at all. */
export function maySet(name: string): boolean {
  return isHostSetting(name) || (/^[A-Za-z_]\w*$/.test(name) && !RESERVED.test(name));
}

/** Whether a server's entry refers to the model's login, or to a key of ours. */
export function namesLogin(entry: unknown): boolean {
  return /\$\{(?:ANTHROPIC_|PERSONAKIT_|CLAUDE_(?!PROJECT_DIR\b)|AWS_BEARER_TOKEN_BEDROCK)/.test(
    JSON.stringify(entry),
  );
}
