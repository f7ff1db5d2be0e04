import {
  type Adapter,
  compileFor,
  decisionEvent,
  type Launch,
  PersonaError,
  type RunEvent,
  type Turn,
} from "@personakit/core";
import { blockEvent, planSandbox } from "@personakit/sandbox";
import { findHostProgram } from "./find-program.js";
import { withUsersDomains } from "./sandbox-options.js";
import { inSession } from "./session.js";
import { Reply, streamTurn, type TurnContext } from "./stream-turn.js";
import { sandboxOfTurn } from "./turn-sandbox.js";
import type { HostDefinition, HostOptions, HostTurn } from "./types.js";

/** Makes an adapter of a command-line agent, with the guard, the sandbox and the clean-up in place. */
export function hostAdapter(host: HostDefinition, options: HostOptions = {}): Adapter {
  const { name, tools, protect, appendsPrompt, hold, turns, run, open } = host;

  function plan(given: Launch) {
    const launch = withUsersDomains(given, options);
    const search = { root: launch.policy.root, env: launch.env };
    const program = findHostProgram(host.program, search, options.executable);
    const sandbox = planSandbox(launch, { noSandbox: options.noSandbox, hold, turns });
    const diagnostics = [...sandbox.diagnostics, ...(host.check?.(launch, program) ?? [])];
    return { launch, program, sandbox, limits: sandbox.limits, diagnostics };
  }

  /** Plans afresh, as files may have changed, and throws if a limit would be lost. */
  async function soundPlan(given: Launch): Promise<ReturnType<typeof plan>> {
    const planned = plan(given);
    await compileFor({ contract: 1, name, compile: () => planned }, given);
    return planned;
  }

  async function* runTurn(given: Launch, turn: Turn): AsyncGenerator<RunEvent> {
    const { launch, program, sandbox: planned } = await soundPlan(given);
    const earlier = turn.history as { host?: unknown; state?: unknown } | undefined;
    if (earlier !== undefined && earlier?.host !== name)
      throw PersonaError.of("bad-history", `This history is not from the ${name} adapter.`);
    let hostTurn: (HostTurn & { reply: Reply }) | undefined;

    async function work({ signal, emit }: TurnContext): Promise<void> {
      const own = {
        prompt: turn.prompt,
        history: earlier?.state,
        keepHistory: turn.keepHistory === true,
        signal,
        reply: new Reply(emit),
        warn: (diagnostic) => emit({ type: "warning", diagnostic }),
      } satisfies HostTurn;
      hostTurn = own;
      signal.throwIfAborted();
      const { sandbox, release } = sandboxOfTurn(
        (onBlock) => planned.open({ onBlock }),
        turn,
        (block) => emit(blockEvent(block)),
      );
      const session = {
        ...{ program, sandbox, signal, isIsolated: planned.isolated },
        tools: turn.tools,
        approve: turn.approve,
        onDecision: (record: Parameters<typeof decisionEvent>[0]) => emit(decisionEvent(record)),
      };
      await inSession(host, launch, session, async (each) => run?.(each, own)).finally(release);
    }
    yield* streamTurn(turn, work, () => ({
      reply: hostTurn?.reply.text ?? "",
      history: { host: name, state: hostTurn?.history },
    }));
  }

  return {
    contract: 1,
    ...{ name, tools, protect, appendsPrompt },
    loginVariables: host.loginVariables,
    export: host.export,
    compile(launch) {
      const { limits, diagnostics, sandbox } = plan(launch);
      return { limits, diagnostics, mountsBorrowed: sandbox.mountsBorrowed };
    },
    run: run && runTurn,
    open:
      open &&
      (async (given) => {
        const { launch, program, sandbox: planned } = await soundPlan(given);
        const sandbox = planned.open();
        const session = {
          program,
          sandbox,
          isIsolated: planned.isolated,
          hostAsks: host.asksInTerminal,
        };
        return inSession(host, launch, session, open).finally(sandbox.close);
      }),
    doctor(context) {
      const subject = host.program.title;
      try {
        const message = findHostProgram(host.program, context, options.executable);
        return { installed: true, findings: [{ subject, status: "ok", message }] };
      } catch {
        return { installed: false, findings: [] };
      }
    },
  };
}
