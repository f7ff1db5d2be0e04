import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { PersonaError } from "@personakit/core";
import type { Plan } from "./plan.js";
import type { Scratch } from "./scratch.js";
import type { ControlMessage, Fields, HostMessage, HostRequest } from "./wire.js";

/** The first Claude Code that reports that it can block a call when its hook fails. */
export const MIN_VERSION = "2.1.317";
const GRACE_MS = 3000;
const START_MS = 120_000;
/** A person may take long over a question. */
const HOOK_SECONDS = 86_400;

const STREAM_ARGS = [
  "--print",
  "--verbose",
  "--input-format=stream-json",
  "--output-format=stream-json",
  "--permission-prompt-tool=stdio",
  "--permission-mode=default",
];

/** The part of a plan that starts Claude Code. */
type Start = Pick<Plan, "executable" | "args" | "env"> & {
  readonly launch: { readonly cwd: string };
  readonly settings: Readonly<Fields>;
};

/** What to start, and who hears from it. */
export interface ConnectOptions {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  onMessage(message: HostMessage): void;
  /** A rejection blocks whatever was asked about. */
  onRequest(request: HostRequest): unknown;
}

/** What Claude Code has made of all its settings. */
interface AppliedSettings {
  readonly effort?: string | null;
}

/** A headless Claude Code, spoken to over its standard streams, which no command inherits. */
export interface Connection {
  /** Registers our hooks. Throws unless Claude Code will honour them and our settings. */
  initialize(fields?: Fields): Promise<AppliedSettings>;
  request<Reply>(subtype: string): Promise<Reply>;
  say(prompt: string, fields?: Fields): void;
  /** Settles like `work`, or rejects when Claude Code ends first. */
  during<Value>(work: Promise<Value>): Promise<Value>;
  /** Closes its input and waits for it to end. `now` does not let it finish its work. */
  close(now?: boolean): Promise<void>;
}

/** Starts Claude Code. */
export function connect(plan: Start, scratch: Scratch, options: ConnectOptions): Connection {
  const child = spawn(plan.executable, [...STREAM_ARGS, ...plan.args, ...options.args], {
    cwd: plan.launch.cwd,
    env: { ...scratch.env, ...plan.env, ...options.env },
  });
  const waiting = new Map<string, (reply: { response?: unknown; error?: string }) => void>();
  const send = (message: Fields): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr = (stderr + text).slice(-2000);
  });
  // A broken pipe means that it is going, and `ended` reports that.
  child.stdin.on("error", () => {});
  const ended = new Promise<string>((resolve) => {
    child.once("error", (error) => resolve(error.message));
    child.once("close", (code, signal) => resolve(signal ?? `status ${code}`));
    // A process that it left behind may hold its streams open.
    child.once("exit", (code, signal) =>
      setTimeout(resolve, 500, signal ?? `status ${code}`).unref(),
    );
  });

  async function answer(request_id: string, request: HostRequest): Promise<void> {
    let response: Fields;
    try {
      response = { subtype: "success", response: await options.onRequest(request) };
    } catch (error) {
      response = { subtype: "error", error: String(error) };
    }
    send({ type: "control_response", response: { ...response, request_id } });
  }

  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.startsWith("{")) return;
    try {
      const message: HostMessage | ControlMessage = JSON.parse(line);
      if (message.type === "control_request") void answer(message.request_id, message.request);
      else if (message.type !== "control_response") options.onMessage(message);
      else waiting.get(message.response.request_id)?.(message.response);
    } catch (error) {
      stderr += `\nIts output was not understood: ${error}`;
      child.kill();
    }
  });

  const during = <Value>(work: Promise<Value>): Promise<Value> =>
    Promise.race([
      work,
      ended.then((how) => {
        const said = stderr.trim();
        const cure = /unknown option/.test(said) ? ` ${tooOld().message}` : "";
        throw PersonaError.of("claude-failed", `Claude Code ended early (${how}). ${said}${cure}`);
      }),
    ]);

  async function request<Reply>(subtype: string, fields?: Fields): Promise<Reply> {
    const request_id = randomUUID();
    send({ type: "control_request", request_id, request: { subtype, ...fields } });
    const { response, error } = await during(
      new Promise<{ response?: unknown; error?: string }>((resolve) => {
        waiting.set(request_id, resolve);
        setTimeout(resolve, START_MS, { error: "no answer" }).unref();
      }),
    );
    if (error === undefined) return response as Reply;
    throw PersonaError.of("claude-failed", `Claude Code failed at ${subtype}: ${error}`);
  }

  return {
    request,
    during,
    async initialize(fields) {
      const hook = [{ hookCallbackIds: ["persona"], onFailure: "block", timeout: HOOK_SECONDS }];
      const hooks = { PreToolUse: hook, UserPromptSubmit: hook };
      const reply = await request<Fields | undefined>("initialize", { hooks, ...fields });
      if (!reply?.hook_on_failure_supported || !reply.hooks_applied) throw tooOld();
      // One value that it dislikes makes Claude Code drop all of our settings in silence.
      const { sources, applied = {} } = await request<{
        sources: { source: string; settings: Fields }[];
        applied?: AppliedSettings;
      }>("get_settings");
      const taken = sources.find(({ source }) => source === "flagSettings")?.settings ?? {};
      const dropped = Object.keys(plan.settings).filter((key) => !(key in taken));
      if (dropped.length === 0) return applied;
      const message = `Claude Code rejected the settings that hold the persona (${dropped.join(", ")}), so nothing was run. Run "claude doctor", and update both programs.`;
      throw PersonaError.of("claude-settings", message);
    },
    say(content, fields) {
      const message = { role: "user", content };
      send({ type: "user", message, parent_tool_use_id: null, ...fields });
    },
    async close(now) {
      child.stdin.end();
      const timers = [
        setTimeout(() => child.kill(), now ? 0 : GRACE_MS),
        setTimeout(() => child.kill("SIGKILL"), 2 * GRACE_MS),
      ];
      await ended;
      timers.forEach(clearTimeout);
    },
  };
}

function tooOld(): PersonaError {
  const message = `A persona needs Claude Code ${MIN_VERSION} or later, because older ones run a call when its check fails. Run "claude update".`;
  return PersonaError.of("claude-version", message);
}
