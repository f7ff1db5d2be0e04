import { randomUUID } from "node:crypto";
import { decisionEvent, PersonaError, type RunEvent, type Turn } from "@personakit/core";
import { CALLER_SERVER } from "@personakit/host-kit";
import { Reply, sandboxOfTurn, streamTurn, type TurnContext } from "@personakit/host-kit/internal";
import { blockEvent } from "@personakit/sandbox";
import * as v from "valibot";
import { openProjectHooks, type ProjectHooks } from "../setup/project-hooks.js";
import { withProjectServers } from "../setup/project-servers.js";
import { hostNameOf, serveCallerTools } from "./caller-tools.js";
import { connect } from "./connection.js";
import { inSandbox, type Plan } from "./plan.js";
import { type HostFeatures, hooksAreOff, needsProbe, probeHost } from "./probe-host.js";
import { createScratch, type Scratch } from "./scratch.js";
import { SETTINGS_FILE, setUpSession } from "./session-setup.js";
import { TurnCalls } from "./turn-calls.js";
import { outOfTurns } from "./turn-limit.js";
import type { HostMessage } from "./wire.js";

type Emit = (event: RunEvent) => void;
type Result = Extract<HostMessage, { type: "result" }>;

/** What a turn has come to so far. */
interface Progress {
  reply?: Reply;
  session?: string | undefined;
  /** The session of the first turn. Each later turn forks it, and a prompt keeps this name for all. */
  first?: string | undefined;
}

const SESSION = v.optional(v.pipe(v.string(), v.uuid()));
const HISTORY = v.optional(v.strictObject({ session: SESSION, first: SESSION }));
/** These need Claude Code's own interface. */
const INTERACTIVE_TOOLS = ["AskUserQuestion", "EnterPlanMode", "ExitPlanMode"];
/** Claude Code would inline the file, or run the command, and no hook would be asked. */
const EXPANDS = /^\s*\/|(?<!\w)@/;
const INTERRUPT_MS = 2000;

/** Answers one prompt with a headless Claude Code. */
export async function* runTurn(planned: Plan, turn: Turn): AsyncGenerator<RunEvent> {
  if (!v.is(HISTORY, turn.history))
    throw PersonaError.of("bad-history", "This history is not from the claude adapter.");
  const progress: Progress = { ...turn.history };
  async function work({ signal, emit }: TurnContext): Promise<void> {
    const { sandbox, release } = sandboxOfTurn(
      (onBlock) => planned.sandbox.open(planned.executable, onBlock),
      turn,
      (block) => emit(blockEvent(block)),
    );
    const scratch = createScratch(planned.launch);
    let project: ProjectHooks | undefined;
    try {
      signal.throwIfAborted();
      const plan = withProjectServers(inSandbox(planned, sandbox), scratch);
      // Starting Claude Code twice would double the cost of a short turn.
      const probes =
        needsProbe(plan.launch.policy.persona) || progress.session || turn.tools?.length;
      const host = probes ? await probeHost(plan, scratch, { signal }) : undefined;
      signal.throwIfAborted();
      project = await openProjectHooks(plan, sandbox);
      await converse({ plan, scratch, host, project, turn: { ...turn, signal }, progress, emit });
    } finally {
      project?.close();
      await Promise.all([scratch.remove(), release()]);
    }
  }
  yield* streamTurn(turn, work, () => {
    const { reply, ...history } = progress;
    return { reply: reply?.text ?? "", history };
  });
}

async function converse(context: {
  plan: Plan;
  scratch: Scratch;
  host: HostFeatures | undefined;
  project: ProjectHooks;
  turn: Turn & { signal: AbortSignal };
  progress: Progress;
  emit: Emit;
}): Promise<void> {
  const { plan, scratch, host, project, turn, progress, emit } = context;
  const { persona } = plan.launch.policy;
  const sessionId = randomUUID();
  progress.first ??= sessionId;
  const { guard, args } = setUpSession(plan, scratch, host, {
    sessionId: progress.first,
    settings: { hooks: project.hooks },
    unusable: INTERACTIVE_TOOLS,
    callerTools: turn.tools?.map(({ name }) => name),
    attended: !!turn.approve,
    onDecision: (record) => emit(decisionEvent(record)),
  });
  const tools = turn.tools?.filter(({ name }) => guard.access(name).access !== "hidden") ?? [];
  const calls = new TurnCalls(guard, turn);
  let finish = (_result?: Result): void => {};
  let fail = (_error: Error): void => {};
  const finished = new Promise<Result | undefined>((resolve, reject) => {
    [finish, fail] = [resolve, reject];
  });
  // Without a probe, the prompt itself shows that hooks fire: its hook comes before `init`.
  let isHooked = host !== undefined;
  const reply = new Reply(emit);
  progress.reply = reply;
  const follow = createFollower(calls, progress, reply);

  const claude = connect(plan, scratch, {
    env: project.env,
    args: [
      ...args,
      `--session-id=${sessionId}`,
      "--include-partial-messages",
      ...(persona.maxTurns ? [`--max-turns=${persona.maxTurns}`] : []),
      // A fork leaves the earlier history as it was, so it can be carried on from twice.
      ...(progress.session ? [`--resume=${progress.session}`, "--fork-session"] : []),
      // Unless it is told one, Claude Code resumes with the model of the turn before.
      ...(progress.session ? [`--model=${host?.model}`] : []),
      ...(turn.keepHistory ? [] : ["--no-session-persistence"]),
    ],
    onMessage(message) {
      if (!isHooked && message.type === "system" && message.subtype === "init") fail(hooksAreOff());
      else if (message.type === "result") finish(message);
      else follow(message);
    },
    onRequest(request) {
      if (request.subtype === "mcp_message") return serveCallerTools(tools, request.message);
      if (request.subtype === "can_use_tool") return calls.permit(request);
      if (request.subtype !== "hook_callback") throw new Error("This request is not supported.");
      const isPrompt = request.input.hook_event_name === "UserPromptSubmit";
      isHooked ||= isPrompt;
      return isPrompt
        ? {}
        : project.beforeTool(request.input).then((before) => calls.decide(before));
    },
  });
  const interrupt = (): void => {
    claude.request("interrupt").catch(() => {});
    setTimeout(finish, INTERRUPT_MS).unref();
  };

  let result: Result | undefined;
  try {
    await claude.initialize({
      sdkMcpServers: tools.length > 0 ? [CALLER_SERVER] : [],
      // A prompt calls the tool by its plain name, and so may the model.
      toolAliases: Object.fromEntries(tools.map((tool) => [tool.name, hostNameOf(tool)])),
    });
    scratch.discard(SETTINGS_FILE);
    turn.signal.throwIfAborted();
    turn.signal.addEventListener("abort", interrupt);
    // Verbatim prompts also go without the list of skills, so only those that need it are.
    claude.say(turn.prompt, EXPANDS.test(turn.prompt) ? { client_composed: true } : {});
    result = await claude.during(finished);
  } finally {
    turn.signal.removeEventListener("abort", interrupt);
    // Claude Code would wait for a command in the background, such as a server.
    await claude.close(!result || calls.hasBackground);
    calls.flush();
  }
  if (result?.subtype === "error_max_turns" && persona.maxTurns) {
    const message = `${outOfTurns(persona)} Raise it, or ask for less at once.`;
    throw PersonaError.of("max-turns", message, { file: persona.path });
  }
  if (result?.is_error) {
    const cause = result.result ?? result.errors?.join(" ");
    throw PersonaError.of("claude-failed", `Claude Code failed: ${cause}`);
  }
  reply.text = result?.result ?? reply.text;
}

/** Turns Claude Code's messages into events. */
function createFollower(calls: TurnCalls, progress: Progress, reply: Reply) {
  return (message: HostMessage): void => {
    if ("parent_tool_use_id" in message) calls.started(message.parent_tool_use_id);
    if (message.type === "system") {
      if (message.subtype === "init") progress.session = message.session_id;
      if (message.subtype === "permission_denied")
        calls.overrule(message.tool_use_id, message.message);
    } else if (message.type === "stream_event" && !message.parent_tool_use_id) {
      const { type, delta } = message.event;
      if (type === "message_start") reply.next();
      reply.add(delta?.text ?? "");
    } else if (message.type === "assistant" || message.type === "user") {
      const { content } = message.message;
      for (const block of Array.isArray(content) ? content : [])
        calls.observe(block, message.tool_result_meta);
    }
  };
}
