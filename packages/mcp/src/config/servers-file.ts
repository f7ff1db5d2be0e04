import { basename, dirname, resolve } from "node:path";
import { LIMITS, nodeFileSystem, PersonaError } from "@personakit/core";
import { cleanText, readText, realPath, resolveRoot } from "@personakit/core/internal";
import { type Fields, isFields } from "../protocol/json.js";
import { type Environment, homeOf, type Variables } from "./expand-variables.js";
import { CODE, parseFile } from "./parse-file.js";

/** A client's config file, with its servers found but not yet read. */
export interface ServersFile extends Variables {
  readonly text: string;
  /** Given for the clients that read the same keys otherwise than the rest. */
  readonly client: "codex" | "vscode" | "gemini" | "copilot" | undefined;
  readonly entries: Fields;
  /** The objects that may hold limits on all servers. */
  readonly settings: readonly Fields[];
}

const CLIENT_FOLDER = /^\.(?:vscode|cursor|gemini|codex|windsurf|copilot|github)$/;
const fieldsOr = (value: unknown): Fields | undefined => (isFields(value) ? value : undefined);

/** Reads a file, and finds where its client keeps the servers. */
export function openServersFile(path: string, env: Environment, root?: string): ServersFile {
  const raw = readText(nodeFileSystem, path, LIMITS.manifestBytes, { file: path }).text;
  const text = cleanText(raw, LIMITS.manifestBytes, path);
  const config = parseFile(text, path);
  const file = resolve(path);
  const workspace = workspaceOf(file, env, root);

  // ~/.claude.json has a part for each project, whose servers win over the user's.
  const projects = fieldsOr(config.projects);
  const project = fieldsOr(projects?.[workspace] ?? projects?.[realPath(workspace)]);
  const usual = [config.mcpServers, project?.mcpServers].filter(isFields);
  const codex = fieldsOr(config.mcp_servers);
  const editor = fieldsOr(config.mcp)?.servers ? (config.mcp as Fields) : config;
  const entries = usual.length > 0 ? Object.assign({}, ...usual) : (codex ?? editor.servers);
  if (!isFields(entries)) {
    const message = `The file has no "mcpServers", "servers" or "mcp_servers"${projects ? `, nor any for ${workspace}` : ""}. Write {"mcpServers": {"NAME": {…}}}.`;
    throw PersonaError.of(CODE, message, { file: path });
  }
  const inputs = Array.isArray(editor.inputs) ? editor.inputs.filter(isFields) : [];
  return {
    text,
    file,
    env,
    workspace,
    entries,
    client: usual.length > 0 ? clientByPath(file) : codex ? "codex" : "vscode",
    settings: project ? [config, project] : [config],
    inputs: new Map(inputs.map((input) => [input.id, input.default])),
  };
}

/** The folder that holds a project's `.vscode` or the like. Any other file is for the project at hand. */
function workspaceOf(file: string, env: Environment, root: string | undefined): string {
  const folder = dirname(file);
  if (basename(file) === ".mcp.json" && root === undefined) return folder;
  const isProjects = CLIENT_FOLDER.test(basename(folder)) && dirname(folder) !== homeOf(env);
  return isProjects ? dirname(folder) : resolveRoot({ root });
}

function clientByPath(file: string): ServersFile["client"] {
  if (basename(dirname(file)) === ".gemini") return "gemini";
  return basename(file) === "mcp-config.json" ? "copilot" : undefined;
}
