import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:os";
import { formatRefusal, PersonaError } from "@personakit/core";
import { hookOutput } from "../hook/protocol.js";
import { serveHooks } from "./hook-server.js";
import { checkPrompt } from "./mentions.js";
import { inSandbox, type Plan } from "./plan.js";
import { probeHost } from "./probe-host.js";
import { createScratch } from "./scratch.js";
import { SETTINGS_FILE, setUpSession } from "./session-setup.js";
import { TerminalCalls } from "./terminal-calls.js";
import { createTurnCounter } from "./turn-limit.js";
import type { Fields } from "./wire.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Opens Claude Code on this terminal, and decides its calls until it ends. */
export async function openSession(plan: Plan): Promise<number> {
  const { bash } = plan.sandbox;
  if (!bash)
    throw PersonaError.of("bash-missing", "Opening Claude Code needs bash on PATH. Install it.");
  // The model tells the person of each block, in Claude Code's own interface.
  const sandbox = plan.sandbox.open(plan.executable, () => {});
  try {
    return await interact(inSandbox(plan, sandbox), bash);
  } finally {
    await sandbox.close();
  }
}

async function interact(plan: Plan, bash: string): Promise<number> {
  const { launch } = plan;
  const scratch = createScratch(launch);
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
    return input.hook_event_name === "PostToolBatch" ? stop : answerHook(plan, calls, input);
  };
  const server = await serveHooks(bash, answer, persona.maxTurns ? ["PostToolBatch"] : []);
  try {
    const settings = { hooks: server.hooks };
    const host = await probeHost(plan, scratch, { settings, env: server.env, heard });
    const sessionId = randomUUID();
    const setup = setUpSession(plan, scratch, host, { sessionId, settings, attended: true });
    calls = new TerminalCalls(setup.guard);
    const child = spawn(
      plan.executable,
      [...plan.args, ...setup.args, `--session-id=${sessionId}`],
      {
        cwd: launch.cwd,
        env: { ...scratch.env, ...plan.env, ...server.env },
        stdio: "inherit",
      },
    );
    const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
    for (const signal of SIGNALS) process.on(signal, forward);
    const [code, signal] = await once(child, "exit").finally(() => {
      for (const signal of SIGNALS) process.off(signal, forward);
    });
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } finally {
    calls?.close();
    server.close();
    await scratch.remove();
  }
}

/** Our `ask` becomes Claude Code's own prompt, and our `allow` leaves its prompts in place. */
function answerHook(plan: Plan, calls: TerminalCalls, input: Fields): unknown {
  if (input.hook_event_name === "UserPromptSubmit") {
    const refused = checkPrompt(plan, String(input.prompt), String(input.cwd));
    return refused ? { decision: "block", reason: formatRefusal(refused) } : {};
  }
  return hookOutput(calls.decide(input), { approves: false });
}
