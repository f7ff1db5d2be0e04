import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { formatRefusal } from "@personakit/core";
import { callOfHookInput, hookOutput } from "../hook/protocol.js";
import { CLAUDE_TOOLS } from "../tools.js";
import { serveHooks } from "./hook-server.js";
import { checkPrompt } from "./mentions.js";
import { type Outfit, outfitSession, SETTINGS_FILE, withNetworkHint } from "./outfit.js";
import type { Plan } from "./plan.js";
import { createScratch } from "./scratch.js";
import { hooksAreOff, surveyHost } from "./survey.js";
import type { Fields } from "./wire.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Opens Claude Code on this terminal, and decides its calls until it ends. */
export async function openSession(plan: Plan): Promise<number> {
  const { launch } = plan;
  const scratch = createScratch(launch);
  let outfit: Outfit | undefined;
  let heard = false;

  const server = await serveHooks((input) => {
    heard = true;
    if (!outfit) return {};
    // Claude Code has read the secret by now, and no command has run yet.
    scratch.discard(SETTINGS_FILE);
    return answerHook(plan, outfit, input);
  });
  try {
    const settings = { hooks: server.hooks };
    const host = await surveyHost(plan, scratch, { settings });
    if (!heard) throw hooksAreOff();
    outfit = outfitSession(plan, scratch, host, { builtIns: CLAUDE_TOOLS, settings });
    const child = spawn(plan.executable, [...plan.args, ...outfit.args], {
      cwd: launch.cwd,
      env: { ...plan.env, ...scratch.env },
      stdio: "inherit",
    });
    const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
    for (const signal of SIGNALS) process.on(signal, forward);
    const [code, signal] = await once(child, "exit").finally(() => {
      for (const signal of SIGNALS) process.off(signal, forward);
    });
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } finally {
    server.close();
    scratch.remove();
  }
}

/** Our `ask` becomes Claude Code's own prompt, and our `allow` leaves its prompts in place. */
function answerHook(plan: Plan, outfit: Outfit, input: Fields): unknown {
  const { launch } = plan;
  if (input.hook_event_name === "UserPromptSubmit") {
    const refused = checkPrompt(plan, String(input.prompt), String(input.cwd));
    return refused ? { decision: "block", reason: formatRefusal(refused) } : {};
  }
  const call = callOfHookInput(input);
  const decision = outfit.veto(call) ?? launch.policy.check(call);
  return hookOutput(withNetworkHint(plan, decision), { approves: false });
}
