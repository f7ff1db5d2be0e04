import { quoteWord } from "@personakit/core/internal";
import type { Fields, HostSession } from "@personakit/host-kit";
import { AGENT, CALLER_PREFIX } from "./plugin.js";
import { type Found, withOneGlob } from "./search.js";
import { CODE_TOOL, TOOLS } from "./tools.js";

/** One of the tools that OpenCode has loaded. */
export interface HostTool {
  readonly id: string;
  readonly name?: string;
  readonly server?: string;
}

/** An allowed call that has not ended. */
interface Running {
  /** Why the person must still agree. */
  question: string | undefined;
  /** The plugin asks before the call starts, so the host need not ask again. */
  readonly asksOnce?: boolean;
  /** The host has checked the path or URL that the call names. */
  hasBegun?: boolean;
  readonly finish?: ((found: Found) => Promise<Fields>) | undefined;
}

/** The variable in which the host's shell finds the stored command. */
export const COMMAND_VARIABLE = "PERSONAKIT_COMMAND";

const PRINT_AND_FAIL = `/bin/sh -c 'printf "%s\\n" "$0"; exit 126'`;

/** These tools may go on to a second target: a redirect, or a file with a similar name. */
const TARGET_KEYS = new Map([
  ["read", "path"],
  ["webfetch", "url"],
]);

/** The tool's name for the guard. OpenCode's own groups of tools look like servers. */
export const nameOf = ({ id, name, server }: HostTool): string =>
  server && server !== "opencode" ? `mcp__${server}__${name?.replace(/[^\w-]/g, "_")}` : id;

/** The caller's tool that this is, if any. `callTool` decides those. */
export const callerToolOf = ({ callerTools }: HostSession, { id, server }: HostTool) =>
  server ? undefined : callerTools.find(({ name }) => CALLER_PREFIX + name === id);

/** The answers to the plugin's events about tool calls. */
export function callHooks(session: HostSession, isAttended: boolean) {
  const running = new Map<string, Running>();
  const stored = new Map<unknown, unknown[]>();

  return {
    async call({
      id,
      cwd,
      tool,
      input,
    }: {
      id: string;
      cwd: string;
      tool: HostTool;
      input: Fields;
    }) {
      const name = nameOf(tool);
      if (name === CODE_TOOL) return { refusal: `${name} is off. Call each tool directly.` };
      if (name === "subagent" && String(input.agent).startsWith(AGENT))
        return { refusal: `There is no agent ${input.agent}.` };
      if (callerToolOf(session, tool)) {
        running.set(id, { question: undefined });
        return { input };
      }
      const answer = await session.decide({ tool: name, input, cwd });
      if (answer.verdict === "deny") return { refusal: answer.reason };
      const search = name === "grep" ? withOneGlob(input, answer.input, cwd) : undefined;
      const question = answer.verdict === "ask" ? answer.reason : undefined;
      running.set(id, { question, finish: search?.finish });
      if (name === "subagent") {
        // An unattended run ends with the reply, and would cut off a subagent in the background.
        const background = isAttended && input.background === true;
        return { input: { ...answer.input, model: undefined, background } };
      }
      // OpenCode has no prompt for a plugin's tool, or for a line without a program, such as `> file`.
      const resources = [name === "shell" ? String(input.command) : "*"];
      const mayNotAsk = name === "shell" || !(tool.server || name in TOOLS);
      const askFirst = question && mayNotAsk ? { action: tool.id, resources } : undefined;
      if (askFirst) running.set(id, { question, asksOnce: true });
      if (name !== "shell") return { input: search?.input ?? answer.input, askFirst };
      // The call keeps its text, for the person to read and for the user's own rules to match.
      const { command } = input;
      stored.set(command, [...(stored.get(command) ?? []), answer.input.command]);
      return { input: { ...answer.input, command }, askFirst };
    },

    async shell({ cwd, ...input }: { cwd: string; command: string; workdir: string }) {
      const allowed = stored.get(input.command)?.pop();
      if (allowed) return { [COMMAND_VARIABLE]: allowed };
      // No tool call is behind it: the person typed it, or one of their commands holds it.
      const answer = await session.decide({ tool: "shell", input, cwd });
      if (answer.verdict !== "deny") return { [COMMAND_VARIABLE]: answer.input.command };
      // The interface would show a refusal only as an error of its server.
      return { [COMMAND_VARIABLE]: `${PRINT_AND_FAIL} ${quoteWord(answer.reason)}` };
    },

    keys({ names }: { names: string[] }) {
      session.withhold(names);
      return {};
    },

    async permission(event: {
      id: string;
      cwd: string;
      action: string;
      resources: string[];
      effect: string;
    }) {
      const { id, cwd, action, resources, effect } = event;
      const call = running.get(id);
      if (!call) return isAttended ? {} : { effect: "deny" };
      const key = TARGET_KEYS.get(action);
      if (key && call.hasBegun) {
        const input = { [key]: resources[0] };
        const { verdict, reason } = await session.decide({ tool: action, input, cwd });
        if (verdict !== "allow") return { effect: "deny", message: reason };
      }
      if (key) call.hasBegun = true;
      const { question } = call;
      if (call.asksOnce) call.question = undefined;
      if (question) return { effect: "ask", message: question };
      // With nobody there, the persona's allow is the approval.
      return { effect: isAttended ? effect : "allow" };
    },

    async result({ id, found }: { id: string; found?: Found }) {
      const finish = running.get(id)?.finish;
      running.delete(id);
      return { result: found && (await finish?.(found)) };
    },

    async callerTool({ name, input }: { name: string; input: Fields }) {
      const { text, isError } = await session.callTool(name, input);
      return isError ? { refusal: text } : { text };
    },
  };
}
