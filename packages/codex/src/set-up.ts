import { delimiter } from "node:path";
import type { Diagnostic, Launch } from "@personakit/core";
import { splitPath } from "@personakit/core/internal";
import { CALLER_SERVER, type HostSession, type Place } from "@personakit/host-kit";
import { answerHook, type HookContext } from "./answer-hook.js";
import { type AppServer, startAppServer } from "./app-server.js";
import { fileTools } from "./file-tools.js";
import { hookSettings, leftOutHooks, listHooks, requireOurs, trustOurs } from "./hooks.js";
import { projectInstructions } from "./instructions.js";
import { modelCatalog, modelOf } from "./model.js";
import {
  asFlags,
  firstSettings,
  keyVariables,
  type Settings,
  type UsersConfig,
} from "./settings.js";
import { asHooksName, usersServers } from "./users-servers.js";

/** How to start a Codex that obeys the persona. */
export interface SetUp {
  readonly flags: readonly string[];
  readonly place: Partial<Place>;
  /** What goes after the system prompt. */
  readonly instructions: string;
  /** It was started with `flags`, and has listed our hooks as ready. */
  readonly server: AppServer;
  readonly warnings: readonly Diagnostic[];
}

interface Skill {
  readonly name: string;
  readonly path: string;
  readonly enabled: boolean;
}

/** Starts Codex twice: to learn the user's setup and our hooks' hashes, and then to obey. */
export async function setUp(
  session: HostSession,
  watch: HookContext["watch"],
  { more = {}, isAttended = false }: { more?: Settings; isAttended?: boolean },
): Promise<SetUp> {
  const { launch } = session;
  const { cwd, policy, env } = launch;
  // The model picks a shell by name, which Codex finds on PATH and starts outside the sandbox.
  const place = { env: { PATH: splitPath({ root: policy.root, env }).own.join(delimiter) } };
  const hook = await session.listen((event) => answerHook(session, context, event));
  const first = asFlags({ ...firstSettings(session), ...more, ...hookSettings(hook.program) });

  const model = modelOf(launch);
  const catalog = modelCatalog(session, first, place, {
    // No setting hides this tool. Without the list it is offered, and its calls are refused.
    ...(!session.offers("apply_patch") && { apply_patch_tool_type: null }),
    // The interface would offer a newer model, and save it in the user's config.
    ...(isAttended && model && { upgrade: null }),
  });
  const probe = await startAppServer(session, first, place);
  const [hooks, { config }, skills, ripgrep, models] = await Promise.all([
    listHooks(probe, cwd),
    probe.call<{ config: UsersConfig }>("config/read", { cwd }),
    listSkills(probe, cwd),
    findRipgrep(probe),
    catalog,
  ]);
  const servers = await usersServers(session, probe, config);
  await probe.stop();
  session.withhold(keyVariables(config));

  const callers = session.callerTools.map(({ name }) => name);
  const added = fileTools(launch, ripgrep).filter(
    ({ name }) => session.offers(name) && !callers.includes(name),
  );
  const served = [...callers, ...added.map(({ name }) => name)];
  const ourServer = {
    ...{ command: await session.serveCallerTools(added), args: [] },
    ...{ enabled: served.length > 0, required: true, omit_tools_from: ["deferred"] },
    ...{ default_tools_approval_mode: "approve", tool_timeout_sec: 7 * 24 * 3600 },
  };
  const kept = skills.filter((skill) => mayUse(launch, skill));
  const prompt = session.systemPrompt({
    model,
    skills: kept.map(({ name }) => name),
    mcpServers: Object.keys(servers.settings),
  });
  const appends = policy.persona.promptMode === "append" || !prompt.trim();
  const instructions = [
    appends && prompt,
    config.developer_instructions,
    projectInstructions(launch, config),
  ]
    .filter(Boolean)
    .join("\n\n");
  const context: HookContext = {
    ...{ model, watch, instructions, mcpTools: servers.tools },
    served: new Set(served.map((name) => asHooksName(`mcp__${CALLER_SERVER}__${name}`))),
  };
  const rest = asFlags({
    ...trustOurs(hooks),
    model,
    model_catalog_json: models && session.folder.write("models.json", models),
    review_model: model,
    "agents.default_subagent_model": model,
    model_instructions_file: appends ? undefined : session.folder.write("prompt.md", prompt),
    mcp_servers: { ...servers.settings, [CALLER_SERVER]: ourServer },
    "skills.config": skills
      .filter((skill) => !kept.includes(skill))
      .map(({ path }) => ({ path, enabled: false })),
    "shell_environment_policy.set.PATH": session.place.env.PATH,
  });
  const flags = [...first, ...rest];
  // Codex waits two seconds for its MCP servers to end, which only the user's may need.
  const ending = servers.tools.size === 0 ? { graceMs: 200 } : {};
  const server = await startAppServer(session, flags, { ...place, ...ending });
  requireOurs(await listHooks(server, cwd));
  return { flags, place, instructions, server, warnings: leftOutHooks(hooks) };
}

async function listSkills(server: AppServer, cwd: string): Promise<Skill[]> {
  const listed = await server.call<{ data: { skills: Skill[] }[] }>("skills/list", { cwds: [cwd] });
  return listed.data.flatMap(({ skills }) => skills);
}

/** Codex puts a skill that a prompt names into that prompt, and no hook is asked. */
function mayUse({ policy }: Launch, { name, path, enabled }: Skill): boolean {
  const checks = [
    policy.check({ tool: "Skill", input: { skill: name } }),
    policy.checkPath(path, "read"),
  ];
  return enabled && checks.every(({ verdict }) => verdict === "allow");
}

/** Codex brings its own, in a place that depends on how it was installed. */
async function findRipgrep(server: AppServer): Promise<string> {
  const { stdout } = await server.call<{ stdout: string }>("command/exec", {
    command: ["/bin/sh", "-c", "command -v rg"],
    sandboxPolicy: { type: "dangerFullAccess" },
  });
  return stdout.trim();
}
