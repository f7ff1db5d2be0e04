import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import {
  type Diagnostic,
  LIMITS,
  nodeFileSystem,
  type SetupItem,
  type SetupPlace,
} from "@personakit/core";
import { cleanText, isMapping, quoteWord, readText } from "@personakit/core/internal";
import { withholdSecrets } from "@personakit/sandbox";
import * as v from "valibot";
import { readSettings } from "../code/project-settings.js";
import { projectFolders } from "../folders.js";
import { filesOf } from "./scripts.js";
import { maySet, namesLogin, PROJECT_VARIABLE } from "./variables.js";

const flag = v.optional(v.boolean());
const text = v.optional(v.string());
const texts = v.optional(v.record(v.string(), v.string()));
const common = {
  if: text,
  timeout: v.optional(v.pipe(v.number(), v.gtValue(0))),
  onFailure: v.optional(v.picklist(["continue", "block"])),
  once: flag,
};
const Handler = v.variant("type", [
  v.object({
    type: v.literal("command"),
    command: v.pipe(v.string(), v.trim(), v.nonEmpty()),
    args: v.optional(v.array(v.string())),
    shell: v.optional(v.literal("bash")),
    async: flag,
    asyncRewake: flag,
    ...common,
  }),
  v.object({ type: v.literal("prompt"), prompt: v.string(), model: text, ...common }),
]);
const Groups = v.array(v.object({ matcher: text, hooks: v.array(v.unknown()) }));
const Server = v.union([
  v.object({
    type: v.optional(v.literal("stdio"), "stdio"),
    command: v.string(),
    args: v.optional(v.array(v.string()), []),
    env: texts,
  }),
  v.object({
    type: v.picklist(["http", "sse", "ws"]),
    url: v.string(),
    headers: texts,
    headersHelper: v.optional(v.never()),
    oauth: v.optional(v.record(v.string(), v.unknown())),
  }),
]);

/** The `value` of a hook's item. */
export interface ProjectHook {
  readonly event: string;
  readonly matcher: string;
  readonly handler: v.InferOutput<typeof Handler>;
}

/** The `value` of a server's item. */
export type ProjectServer = v.InferOutput<typeof Server>;

/** The events whose hooks can refuse or add context. The others answer for the user or replace the host's work. */
const EVENT =
  /^(?:PreToolUse|PostToolUse(?:Failure)?|PostToolBatch|PermissionRequest|PermissionDenied|Notification|UserPrompt(?:Submit|Expansion)|Session(?:Start|End)|Stop(?:Failure)?|Subagent(?:Start|Stop)|(?:Pre|Post)Compact|Setup|Task(?:Created|Completed)|ConfigChange|InstructionsLoaded|CwdChanged|FileChanged)$/;
/** The keys of a settings file that are read here or for its rules. */
const USED_KEY =
  /^(?:\$schema|permissions|hooks|env|disableAllHooks|enableAllProjectMcpServers|(?:en|dis)abledMcpjsonServers)$/;

/** The shell line of a hook or a server. With `args`, only the project's variable is expanded. */
export function lineOf({ command, args }: { command: string; args?: string[] | undefined }) {
  const quote = (word: string): string =>
    word
      .split(/\$\{CLAUDE_PROJECT_DIR(?::-[^}]*)?\}/)
      .map((part) => (/^[\w@%+:,./-]*$/.test(part) ? part : quoteWord(part)))
      .join(`"$${PROJECT_VARIABLE}"`) || "''";
  return args ? [command, ...args].map(quote).join(" ") : command;
}

const entriesOf = (value: unknown) => Object.entries(isMapping(value) ? value : {});

/**
 * Reads a project's hooks, `env` and MCP servers, with warnings of what is left out even when they
 * are trusted. Without `withFiles`, no command is looked into.
 */
export function readSetup(
  { root, cwd, env }: SetupPlace,
  withFiles = true,
): { items: SetupItem[]; diagnostics: Diagnostic[] } {
  const items = new Map<string, SetupItem>();
  const diagnostics: Diagnostic[] = [];
  const disabled = new Set<unknown>();
  let hasHooks = true;

  function readFrom(file: string, at: string, settings: Record<string, unknown>): void {
    const folder = relative(root, at);
    const unused = Object.keys(settings).filter(
      (key) => key !== "mcpServers" && !USED_KEY.test(key),
    );
    const add = (
      key: string,
      item: Pick<SetupItem, "kind" | "name" | "text" | "value">,
      line?: string,
    ): void => {
      const files = line && withFiles ? filesOf(line, root, folder) : { scripts: {}, outputs: [] };
      items.set(`${item.kind} ${key}`, { ...item, file: relative(root, file), folder, ...files });
    };
    for (const [event, given] of entriesOf(settings.hooks)) {
      const groups = v.safeParse(Groups, given);
      if (!groups.success || !EVENT.test(event)) unused.push(`hooks.${event}`);
      else
        for (const { matcher = "", hooks } of groups.output)
          for (const each of hooks) {
            const { success, output: handler } = v.safeParse(Handler, each);
            if (!success || (event === "PermissionRequest" && handler.type !== "command")) {
              unused.push(`a ${event} hook that is no valid command or prompt`);
              continue;
            }
            const value: ProjectHook = { event, matcher, handler };
            const line = handler.type === "command" ? lineOf(handler) : undefined;
            const shown = handler.type === "prompt" ? `prompt: ${handler.prompt}` : lineOf(handler);
            const name = `${event} ${matcher}`.trim();
            add(JSON.stringify(value), { kind: "hook", name, text: shown, value }, line);
          }
    }
    for (const [name, given] of entriesOf(settings.env)) {
      const value = String(given);
      if (!maySet(name) || typeof given === "object" || value.includes("\0"))
        unused.push(`env.${name}`);
      else add(name, { kind: "env", name, text: show({ [name]: value }), value });
    }
    for (const [name, given] of entriesOf(settings.mcpServers)) {
      const { success, output: value } = v.safeParse(Server, given);
      if (!success || namesLogin(value) || name === "personakit") {
        unused.push(`the server ${name}, which is not valid or names the model's login`);
      } else if (value.type === "stdio") {
        const line = lineOf(value);
        const shown = `${show(value.env)} ${line}`.trim();
        add(name, { kind: "server", name, text: shown, value }, line);
      } else {
        const shown = `${value.url} ${show(value.headers)}`.trim();
        add(name, { kind: "server", name, text: shown, value });
      }
    }
    if (unused.length === 0) return;
    const message = `Not used, even in a trusted project: ${unused.join("; ")}.`;
    diagnostics.push({ severity: "warning", code: "project-settings", message, file });
  }

  for (const folder of projectFolders({ cwd, policy: { root } })) {
    if (folder === env.HOME) continue;
    for (const name of ["settings.json", "settings.local.json"]) {
      const file = join(folder, ".claude", name);
      const { mcpServers: _, ...settings }: Record<string, unknown> = readSettings(file) ?? {};
      if (typeof settings.disableAllHooks === "boolean") hasHooks = !settings.disableAllHooks;
      for (const server of [settings.disabledMcpjsonServers].flat()) disabled.add(server);
      readFrom(file, folder, settings);
    }
    const file = join(folder, ".mcp.json");
    if (existsSync(file)) readFrom(file, folder, { mcpServers: readServers(file, diagnostics) });
  }
  const isOn = ({ kind, name }: SetupItem): boolean =>
    kind === "hook" ? hasHooks : kind === "env" || !disabled.has(name);
  return { items: [...items.values()].filter(isOn), diagnostics };
}

function readServers(file: string, diagnostics: Diagnostic[]): unknown {
  try {
    const { text } = readText(nodeFileSystem, file, LIMITS.manifestBytes, { file });
    return JSON.parse(cleanText(text, LIMITS.manifestBytes, file)).mcpServers;
  } catch {
    const message = "This file cannot be read as JSON, so its servers are not started. Fix it.";
    diagnostics.push({ severity: "warning", code: "project-settings", message, file });
    return undefined;
  }
}

/** A review may end up in a CI log, so it shows no value that looks secret. */
function show(variables: Record<string, string> = {}): string {
  const { env } = withholdSecrets(variables, (name) => /\$\{\w/.test(variables[name] ?? ""));
  return Object.keys(variables)
    .map((name) => `${name}=${env[name] ?? "(secret)"}`)
    .join(" ");
}
