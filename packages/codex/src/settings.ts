import { dirname } from "node:path";
import type { Launch } from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import type { Fields, HostSession } from "@personakit/host-kit";

/** Keys of Codex's config, with dots for tables. One whose value is undefined is left alone. */
export type Settings = Fields;

/** What the adapter reads of the user's config. */
export interface UsersConfig {
  readonly developer_instructions?: string | null;
  readonly project_doc_fallback_filenames?: readonly string[] | null;
  readonly project_doc_max_bytes?: number | null;
  readonly model_providers?: Record<string, Provider> | null;
  readonly mcp_servers?: Record<string, { readonly enabled?: boolean }> | null;
}

interface Provider {
  readonly env_key?: string | null;
  readonly env_http_headers?: Record<string, string> | null;
}

/** Each acts where no hook is asked, or brings tools that no rule can judge. */
const FEATURES_OFF = [
  // With a terminal, `write_stdin` could type any line into an allowed shell.
  "unified_exec_tty",
  // A snapshot holds the whole environment, with the API key.
  "shell_snapshot",
  "apps",
  "browser_use",
  "computer_use",
  "goals",
  "image_generation",
  "memories",
  "non_prefixed_mcp_tool_names",
  "plugins",
  "skill_mcp_dependency_install",
  "tool_suggest",
  // An unattended run would wait for ever.
  "unbounded_connection_retries",
];

/** As flags, which beat every config file and change none. */
export function asFlags(settings: Settings): string[] {
  return definedIn(settings).flatMap(([key, value]) => ["-c", `${key}=${inlineToml(value)}`]);
}

const definedIn = (table: object) => Object.entries(table).filter(([, is]) => is !== undefined);

/** A flag takes one TOML value, and TOML libraries write only whole documents. */
function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml)}]`;
  if (typeof value !== "object") return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  return `{${definedIn(value ?? {}).map((pair) => pair.map(inlineToml).join("="))}}`;
}

/** A folder and all above it, from the top down. */
export function foldersDownTo(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [...foldersDownTo(dirname(folder)), folder];
}

/** What holds from Codex's first start: nothing of the project's loads, and no tool passes the hook. */
export function firstSettings({ launch, offers }: HostSession): Settings {
  const folders = [launch.cwd, realPath(launch.cwd)].flatMap(foldersDownTo);
  const off = (tool: string) => (offers(tool) ? undefined : false);
  return {
    projects: Object.fromEntries(folders.map((at) => [at, { trust_level: "untrusted" }])),
    ...Object.fromEntries(FEATURES_OFF.map((name) => [`features.${name}`, false])),
    "features.hooks": true,
    "features.shell_tool": off("Bash"),
    "features.view_image": off("view_image"),
    "agents.enabled": off("spawn_agent"),
    "tools.experimental_request_user_input.enabled": off("request_user_input"),
    web_search: maySearchWeb(launch) ? undefined : "disabled",
    // Each command is rewritten to run in our sandbox, which cannot start inside Codex's.
    sandbox_mode: "danger-full-access",
    approval_policy: "never",
    allow_login_shell: false,
    // It would tell the model that it may do anything.
    include_permissions_instructions: false,
  };
}

/** The provider runs the search and opens pages, and no hook is asked. */
export function maySearchWeb({ policy }: Launch): boolean {
  return ["WebSearch", "WebFetch"].every((tool) => policy.access(tool).access === "allowed");
}

/** The variables that hold the key of a model's API, whatever the user has named them. */
export function keyVariables(config: UsersConfig): string[] {
  const named = Object.values(config.model_providers ?? {}).flatMap((provider) => [
    provider.env_key ?? [],
    Object.values(provider.env_http_headers ?? {}),
  ]);
  return ["OPENAI_API_KEY", "CODEX_API_KEY", "CODEX_ACCESS_TOKEN", ...named.flat()];
}
