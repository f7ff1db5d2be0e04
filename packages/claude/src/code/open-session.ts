import { randomUUID } from "node:crypto";
import { formatRefusal, PersonaError } from "@personakit/core";
import { runInTerminal } from "@personakit/host-kit/internal";
import type { Sandbox } from "@personakit/sandbox";
import { hookOutput } from "../hook/protocol.js";
import { openProjectHooks, type ProjectHooks } from "../setup/project-hooks.js";
import { withProjectServers } from "../setup/project-servers.js";
import { serveHooks } from "./hook-server.js";
import { checkPrompt } from "./mentions.js";
import { inSandbox, type Plan } from "./plan.js";
import { probeHost } from "./probe-host.js";
import { createScratch } from "./scratch.js";
import { SETTINGS_FILE, setUpSession } from "./session-setup.js";
import { TerminalCalls } from "./terminal-calls.js";
import { createTurnCounter } from "./turn-limit.js";
import type { Fields } from "./wire.js";

/** Opens Claude Code on this terminal, and decides its calls until it ends. */
export async function openSession(plan: Plan): Promise<number> {
  const { bash } = plan.sandbox;
  if (!bash)
    throw PersonaError.of("bash-missing", "Opening Claude Code needs bash on PATH. Install it.");
  // The model tells the person of each block, in Claude Code's own interface.
  const sandbox = plan.sandbox.open(plan.executable, () => {});
  try {
    return await interact(inSandbox(plan, sandbox), sandbox, bash);
  } finally {
    await sandbox.close();
  }
}

async function interact(planned: Plan, sandbox: Sandbox, bash: string): Promise<number> {
  const { launch } = planned;
  const scratch = createScratch(launch);
  const plan = withProjectServers(planned, scratch);
  const project = await openProjectHooks(plan, sandbox);
  let calls: TerminalCalls | undefined;
  let onHeard = (_heard: true): void => {};
  const heard = new Promise<true>((resolve) => {
    onHeard = resolve;
  });

  const { persona } = launch.policy;
  const countTurn = createTurnCounter(persona);
  const answer = (input: Fields): unknown => {
    onHeard(true);
    if (!calls) return {};
    calls.follow(input);
    // Claude Code has read its settings by now, and no command has run yet.
    scratch.discard(SETTINGS_FILE);
    const stop = countTurn(input);
    return input.hook_event_name === "PostToolBatch"
      ? stop
      : answerHook(plan, calls, project, input);
  };
  const server = await serveHooks(bash, answer, persona.maxTurns ? ["PostToolBatch"] : []);
  try {
    const host = await probeHost(plan, scratch, {
      settings: { hooks: server.hooks },
      env: server.env,
      heard,
    });
    const hooks = { ...project.hooks };
    for (const [event, own] of Object.entries(server.hooks))
      hooks[event] = [...own, ...(hooks[event] ?? [])];
    const settings = { hooks };
    const sessionId = randomUUID();
    const setup = setUpSession(plan, scratch, host, { sessionId, settings, attended: true });
    calls = new TerminalCalls(setup.guard);
    const args = [...plan.args, ...setup.args, `--session-id=${sessionId}`];
    const env = { ...scratch.env, ...plan.env, ...server.env, ...project.env };
    return await runInTerminal(plan.executable, args, { cwd: launch.cwd, env });
  } finally {
    calls?.close();
    server.close();
    project.close();
    await scratch.remove();
  }
}

/** Our `ask` becomes Claude Code's own prompt, and our `allow` leaves its prompts in place. */
async function answerHook(
  plan: Plan,
  calls: TerminalCalls,
  project: ProjectHooks,
  input: Fields,
): Promise<unknown> {
  if (input.hook_event_name === "UserPromptSubmit") {
    const refused = checkPrompt(plan, String(input.prompt), String(input.cwd));
    return refused ? { decision: "block", reason: formatRefusal(refused) } : {};
  }
  const before = await project.beforeTool(input);
  return before.merge(hookOutput(calls.decide(before.input, before.refused), { approves: false }));
}
