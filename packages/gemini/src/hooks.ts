import { resolve } from "node:path";
import type { ToolCall } from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import { CALLER_SERVER, type Fields, type HostSession } from "@personakit/host-kit";
import { mirrorProject } from "./folders.js";
import { applyIgnoreFile } from "./ignore-file.js";
import { closedImport, filesInPrompt, instructionsIn } from "./inlined-files.js";
import { readsSavedResult, withFullPath } from "./paths.js";
import { restoreSyntax } from "./plain-text.js";
import { decideSearch } from "./search.js";
import { Tickets } from "./tickets.js";
import { COMPLETE_TASK, TICKETED } from "./tools.js";

/** What the hook says when it gets no answer. */
export const HOOK_FAILED = "The hook of the persona got no answer.";

/** The events that we answer, each with the tools that it is wanted for. */
export const EVENTS = {
  SessionStart: "*",
  BeforeAgent: "*",
  BeforeModel: "*",
  BeforeTool: "*",
  AfterTool: "^(read_file|write_file|replace|list_directory)$",
};

/** It is in the launch folder, which the persona may not use. */
const HOSTS_TEMP_FOLDER = /^The project's temporary directory is: .*\n/m;

/** They could make a command look like another. */
const TERMINAL_CONTROLS = /(?![\n\t])[\p{Cc}\p{Cf}]/gu;

const IGNORED = "The file is listed in .geminiignore.";

interface Message {
  readonly role: string;
  readonly content: string;
}

/** Logs a call that Gemini CLI's own rules refuse. */
export function logRefusal(session: HostSession, call: ToolCall, reason: string): void {
  const open = session.guard.begin({ ...call, cwd: session.launch.cwd });
  if (open.decision.verdict !== "deny")
    open.overrule({ verdict: "deny", rule: null, reason, hint: null }, "host");
  open.end();
}

/** Answers the hooks of one launch. */
export class Hooks {
  /** Gemini CLI has loaded the hooks, and they reach us. */
  isLive = false;
  /** Where it records the conversation. */
  transcript: string | undefined;
  /** Why we last ended a turn. */
  stopped: { readonly code: string; readonly message: string } | undefined;
  readonly tickets = new Tickets();
  readonly #session: HostSession;
  readonly #model: string | undefined;
  readonly #isAttended: boolean;
  readonly #isIgnored: (path: string) => boolean;
  #replies = 0;
  /** The host keeps what it has imported, even once the import is removed. */
  #closed: string | undefined;

  /** With a `model`, every request goes to it, a subagent's too. */
  constructor(session: HostSession, model: string | undefined, isAttended: boolean) {
    this.#isAttended = isAttended;
    this.#session = session;
    this.#model = model;
    this.#isIgnored = applyIgnoreFile(session);
  }

  readonly answer = (event: Fields): Fields | Promise<Fields> => {
    this.isLive = true;
    switch (event.hook_event_name) {
      case "BeforeAgent":
        this.transcript = String(event.transcript_path);
        return this.#beforePrompt(String(event.prompt));
      case "BeforeModel":
        return this.#beforeModel((event.llm_request as { messages: Message[] }).messages);
      case "BeforeTool":
        return this.#beforeTool(event);
      case "AfterTool":
        return this.#afterTool((event.tool_response as Fields).llmContent);
      default:
        return {};
    }
  };

  /** In the terminal, the host has read each `@file` by now, and has sent nothing yet. */
  #beforePrompt(prompt: string): Fields {
    this.#replies = 0;
    const { policy, cwd } = this.#session.launch;
    for (const path of filesInPrompt(prompt)) {
      const input = { file_path: resolve(cwd, path) };
      const { verdict, reason } = this.#isIgnored(input.file_path)
        ? { verdict: "deny", reason: IGNORED }
        : policy.check({ tool: "Read", input });
      // A prompt that is only stopped stays in the history, and is sent with the next one.
      if (verdict === "deny") return { decision: "deny", reason: `@${path}: ${reason}` };
    }
    return {};
  }

  #beforeModel(messages: readonly Message[]): Fields {
    const { launch } = this.#session;
    const { maxTurns = Infinity } = launch.policy.persona;
    if (++this.#replies > maxTurns)
      return this.#stop("max-turns", `The model has used its ${maxTurns} turns (maxTurns).`);
    this.#closed ??= closedImport(launch, instructionsIn(messages[0]?.content ?? ""));
    if (this.#closed) return this.#stop("closed-file", `${this.#closed} Then start again.`);
    mirrorProject(this.#session, this.#isAttended);
    const restored = messages.map(({ role, content }) => ({
      role,
      content: restoreSyntax(content).replace(HOSTS_TEMP_FOLDER, ""),
    }));
    // The host keeps the later messages as they are.
    const last = restored.findLastIndex(({ content }, at) => content !== messages[at]?.content);
    const request = { model: this.#model, messages: restored.slice(0, last + 1) };
    return { hookSpecificOutput: { llm_request: request } };
  }

  async #beforeTool(event: Fields): Promise<Fields> {
    const session = this.#session;
    const server = event.mcp_context as { server_name: string; tool_name: string } | undefined;
    const tool = server ? `mcp__${server.server_name}__${server.tool_name}` : `${event.tool_name}`;
    const isCallers = server?.server_name === CALLER_SERVER && session.callerTools.length > 0;
    if (isCallers || tool === COMPLETE_TASK) return {};

    const input = withFullPath(session, tool, event.tool_input as Fields);
    if (readsSavedResult(session, tool, input)) {
      const ticket = this.tickets.issue(event.tool_input);
      return { hookSpecificOutput: { tool_input: { ...input, ...ticket } } };
    }
    if (tool === "read_file" && this.#isIgnored(String(input.file_path))) {
      logRefusal(session, { tool, input }, IGNORED);
      return { decision: "deny", reason: IGNORED };
    }
    const answer = await (tool === "grep_search"
      ? decideSearch(session, input)
      : session.decide({ tool, input }));
    if (answer.verdict === "deny") return { decision: "deny", reason: answer.reason };
    // The host asks the person about the command that it will run, which is now a file's name.
    const shown = [
      this.#isAttended && tool === "run_shell_command" && `$ ${input.command}`,
      answer.verdict === "ask" && answer.reason,
    ].filter(Boolean);
    // The host takes a link out of its own folder for an ignored file.
    const target = tool === "read_file" && { file_path: realPath(String(input.file_path)) };
    // Not for an MCP tool: its server would get the ticket, and might refuse it.
    const ticket = TICKETED.includes(tool) && this.tickets.issue(event.tool_input);
    return {
      ...(answer.verdict === "ask" && { decision: "ask" }),
      systemMessage: shown.join("\n").replace(TERMINAL_CONTROLS, "\ufffd"),
      hookSpecificOutput: { tool_input: { ...answer.input, ...target, ...ticket } },
    };
  }

  /** The host adds a folder's instruction file to the first result from that folder. */
  #afterTool(content: unknown): Fields {
    const text = [content].flat().map((part) => (part as Fields | undefined)?.text ?? part);
    const closed = closedImport(this.#session.launch, instructionsIn(text.join("\n")));
    if (!closed) return {};
    return { decision: "deny", reason: `The call ran, and its result is withheld. ${closed}` };
  }

  #stop(code: string, message: string): Fields {
    this.stopped = { code, message };
    return { continue: false, stopReason: message };
  }
}
