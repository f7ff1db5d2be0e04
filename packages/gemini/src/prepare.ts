import { existsSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { PersonaError } from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import { CALLER_SERVER, type HostSession, type Place } from "@personakit/host-kit";
import { HOME, LINKS, linkSetup, START, startOf, usersFolder } from "./folders.js";
import { EVENTS, HOOK_FAILED, Hooks } from "./hooks.js";
import { closedImport } from "./inlined-files.js";
import { modelOf } from "./model.js";
import { withoutImports, withoutVariables } from "./plain-text.js";
import { defaults, refusals } from "./policy.js";
import { HOOK_NAME, instructionNames, readUsersSettings, serversIn } from "./settings.js";

/** The longest that a timer waits. A hook that times out counts as passed, and an `ask` may take hours. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** How to start Gemini CLI so that it obeys the persona. */
interface Prepared {
  readonly args: string[];
  readonly place: Place;
  readonly hooks: Hooks;
}

/** Writes the files of one launch. Their paths are relative, as settings expand `$` and flags split at commas. */
export async function prepare(session: HostSession, isAttended: boolean): Promise<Prepared> {
  const { folder, launch } = session;
  const users = await readUsersSettings(session);
  const fileName = await instructionNames(session, users);
  const instructions = fileName.flatMap((name) => [
    join(launch.policy.root, name),
    join(launch.cwd, name),
  ]);
  const closed = closedImport(launch, instructions);
  if (closed) throw PersonaError.of("closed-file", closed);

  const model = modelOf(launch);
  const hooks = new Hooks(session, model?.startsWith("auto") ? undefined : model, isAttended);
  const cwd = join(folder.path, startOf(session));
  const fromStart = (path: string): string => relative(cwd, resolve(folder.path, path));
  const relay = fromStart((await session.listen(hooks.answer)).program);
  const hook = {
    type: "command",
    name: HOOK_NAME,
    // Any status but 2 lets the call run.
    command: `${relay} || { echo "${HOOK_FAILED}" >&2; exit 2; }`,
    timeout: NO_TIMEOUT,
  };
  const server = session.callerTools.length > 0 && fromStart(await session.serveCallerTools());
  const { temperature } = launch.policy.persona;
  const modelConfig = { generateContentConfig: { temperature } };
  const first = folder.write("refusals.toml", refusals(session, hooks.tickets));
  const last = folder.write("defaults.toml", defaults(session, hooks.tickets, isAttended));
  const settings = {
    hooksConfig: { enabled: true, notifications: false },
    hooks: Object.fromEntries(
      Object.entries(EVENTS).map(([event, matcher]) => [event, [{ matcher, hooks: [hook] }]]),
    ),
    // Where system policies exist, only the second list is read.
    adminPolicyPaths: [fromStart(first)],
    policyPaths: [first, `${HOME}/.gemini/policies`, last].map(fromStart),
    mcpServers: {
      ...serversIn(fromStart(LINKS.cwd), users),
      ...(server && { [CALLER_SERVER]: { command: server, timeout: NO_TIMEOUT } }),
    },
    context: { fileName, includeDirectoryTree: false },
    general: { plan: { enabled: false }, checkpointing: { enabled: false } },
    // The first gives web_fetch a `url`. The second would write files without a hook.
    experimental: { directWebFetch: true, autoMemory: false },
    tools: { useRipgrep: true },
    // The trust dialog would name our links, and the project's settings stay unread either way.
    security: { toolSandboxing: false, folderTrust: { enabled: false } },
    ...(temperature !== undefined && {
      modelConfigs: { customOverrides: [{ match: { overrideScope: "core" }, modelConfig }] },
    }),
  };
  folder.write(`${startOf(session)}/.gemini/settings.json`, JSON.stringify(settings));
  // Otherwise the host warns of our hook, and adds each launch to the user's own list.
  const trusted = { [realPath(cwd)]: [`${hook.name}:${hook.command}`] };
  folder.write(`${HOME}/.gemini/trusted_hooks.json`, JSON.stringify(trusted));
  const env = {
    GEMINI_SYSTEM_MD: writePrompt(session, model),
    GEMINI_CLI_HOME: join(folder.path, HOME),
    // This trusts our folder, not the project.
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    GEMINI_SANDBOX: "false",
  };
  linkSetup(session);
  const workspace = [START, LINKS.root, LINKS.cwd].map(fromStart);
  const args = ["--approval-mode=default", `--include-directories=${workspace.join(",")}`];
  if (model) args.push(`--model=${model}`);
  return { args, place: { cwd, env }, hooks };
}

/** Returns the value of GEMINI_SYSTEM_MD. */
function writePrompt(session: HostSession, model: string | undefined): string {
  const { folder, launch, offers } = session;
  const place = `Your working directory is ${launch.cwd}. Relative paths and commands start there.`;
  const prompt = `${session.systemPrompt({ model, provider: "google" })}\n\n${place}`;
  if (launch.policy.persona.promptMode === "append") {
    // The user's instruction file is the only text that follows the host's own system prompt.
    const users = join(usersFolder(session), "GEMINI.md");
    const own = existsSync(users) ? `${readFileSync(users, "utf8")}\n\n` : "";
    folder.write(`${HOME}/.gemini/GEMINI.md`, own + withoutImports(prompt));
    return "false";
  }
  const lists = [offers("activate_skill") && "AgentSkills", offers("invoke_agent") && "SubAgents"];
  const variables = lists.flatMap((name) => (name ? `\${${name}}` : []));
  return folder.write("system.md", [withoutVariables(prompt), ...variables].join("\n\n"));
}
