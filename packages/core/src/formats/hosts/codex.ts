import { parse, TomlError } from "smol-toml";
import { type Diagnostic, PersonaError } from "../../diagnostics.js";
import { patternOf } from "../../persona/rules/path-pattern.js";
import type { Declaration } from "../build-persona.js";
import type { FormatFile } from "../format.js";
import { Located } from "../yaml.js";
import { invalid, limitedServers, narrowedInto, pick, refuseOtherLimits } from "./agent-file.js";

const KEYS = [
  ...["sandbox_mode", "sandbox_workspace_write", "approval_policy", "tools", "skills"],
  ...["model", "name", "tool_output_token_limit"],
];

/** Switches that take a tool away, by the value that does so. */
const SWITCHES: readonly (readonly [string, unknown, string])[] = [
  ["features.shell_tool", false, "Bash"],
  ["features.multi_agent", false, "Agent"],
  ["agents.enabled", false, "Agent"],
  ["web_search", "disabled", "WebSearch"],
  ["tools.web_search", false, "WebSearch"],
  ["features.view_image", false, "view_image"],
  ["tools.view_image", false, "view_image"],
];

/** Reads an agent role of Codex. */
export function readCodexAgent(text: string, file: FormatFile): Declaration[] {
  const role = new Located(parseToml(text, file.path), file.path, { line: 1 });
  refuseOtherLimits(role, "Codex", KEYS);
  const body = role.at("developer_instructions").value;
  if (typeof body !== "string")
    invalid(role, "A Codex agent needs `developer_instructions`, as text. Add them.");

  const diagnostics: Diagnostic[] = [];
  const narrowed = narrowedInto(diagnostics);
  const removed = [
    ...SWITCHES.flatMap(([key, off, tool]) =>
      role.at(...key.split(".")).value === off ? tool : [],
    ),
    ...limitedServers(role.at("mcp_servers"), narrowed),
  ];
  if (role.at("skills").value !== undefined) {
    removed.push("Skill");
    narrowed(role, "`skills` picks skills by their files, so all are left out.");
  }
  const { deny, isOffline } = sandboxOf(role);
  const asks = role.at("approval_policy").value === "untrusted";
  const ask = asks ? ["Bash", "Write", "Edit"] : [];
  if (asks) narrowed(role, "Under `untrusted`, the commands that Codex knows as safe ask too.");
  const keys = {
    ...pick(role, "name", "description", "model", "hooks"),
    ...(deny.length + ask.length > 0 && { permissions: { allowed_tools: ["*"], ask, deny } }),
    ...(removed.length > 0 && { disallowedTools: [...new Set(removed)] }),
    ...(isOffline && { sandbox: { allowed_domains: [] } }),
  };
  return [{ name: String(role.at("name").value ?? file.name), keys, body, diagnostics }];
}

function sandboxOf(role: Located): { deny: unknown[]; isOffline: boolean } {
  const mode = role.at("sandbox_mode").value;
  const workspace = role.at("sandbox_workspace_write");
  if (mode === "danger-full-access" || (mode ?? workspace.value) === undefined)
    return { deny: [], isOffline: false };
  if (mode === "read-only") return { deny: ["Write", "Edit"], isOffline: true };
  if (mode !== undefined && mode !== "workspace-write")
    invalid(role, "`sandbox_mode` must be read-only, workspace-write or danger-full-access.");

  const roots = workspace.at("writable_roots").value ?? [];
  if (!Array.isArray(roots) || !roots.every((root) => /^~?\//.test(root)))
    invalid(role, "`writable_roots` must be a list of absolute paths.");
  const folders = [".", ...(workspace.at("exclude_slash_tmp").value ? [] : ["/tmp"]), ...roots];
  const except = folders.map((folder) => `${patternOf(folder).replace(/\/$/, "")}/**`);
  return {
    deny: [{ rule: "Write", except }, "Write(./.git)", "Write(./.agents)", "Write(./.codex)"],
    isOffline: workspace.at("network_access").value !== true,
  };
}

function parseToml(text: string, file: string | undefined): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [message = ""] = error.message.split("\n");
    throw PersonaError.of("invalid-format", `${message}.`, { file, line: error.line });
  }
}
