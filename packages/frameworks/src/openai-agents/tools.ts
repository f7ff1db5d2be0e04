import { formatRefusal } from "@personakit/core";
import { profileHostTool } from "@personakit/core/internal";
import { argumentsOf, type Candidate } from "../offer.js";
import { refusal, type ToolGuard } from "../tool-guard.js";

interface RunContext {
  isToolApproved(call: { toolName: string; callId: string; agent: unknown }): boolean | undefined;
}

interface FunctionCall {
  readonly callId: string;
  readonly name: string;
  readonly namespace?: string;
  readonly arguments: string;
}

interface ShellAction {
  readonly commands: readonly string[];
}

type Edit = (operation: object, context: unknown) => unknown;

/** The members that we use of each kind of tool. */
export interface AgentTool {
  readonly type: string;
  readonly name: string;
  readonly parameters?: unknown;
  /** Only an agent that is used as a tool has it. */
  readonly on?: unknown;
  readonly inputGuardrails?: readonly object[];
  readonly shell?: { run(action: ShellAction): unknown };
  readonly editor?: Record<"createFile" | "updateFile" | "deleteFile", Edit>;
  invoke?(context: RunContext, input: string, details?: { toolCall?: FunctionCall }): unknown;
  needsApproval?(context: RunContext, input: object, id?: string): Promise<boolean>;
}

const ALLOW = { behavior: { type: "allow" } };

/** A tool under the name that rules know. */
export function describeTool(tool: AgentTool, name = tool.name): Candidate {
  if (tool.shell) return { name: "Bash" };
  if (tool.editor) return { name: "apply_patch" };
  if (tool.type !== "function") return { name, unseen: "it is a hosted or computer tool" };
  if (tool.on) return { name, unseen: "it is an agent, whose tools need a guard of their own" };
  return { name, inputSchema: argumentsOf(tool.parameters) };
}

/** A guarded copy, since other agents may share the tool. */
export function guardTool(tool: AgentTool, info: Candidate, guard: ToolGuard): AgentTool {
  if (info.unseen) return tool;
  return tool.type === "function" ? guardFunction(tool, info, guard) : guardBuiltIn(tool, guard);
}

function guardFunction(tool: AgentTool, info: Candidate, guard: ToolGuard): AgentTool {
  const { name } = info;
  const { builtIn, known } = profileHostTool(info, guard.options.tools ?? {});
  // The SDK finds a tool's parser by its `invoke`, so we replace that only where inputs may change.
  const takesNewInput = builtIn?.action === "search" || !!known;
  const newInputs = new Map<string | undefined, string>();
  const waiting = new Set<string | undefined>();

  async function run(data: { context: RunContext; agent: unknown; toolCall: FunctionCall }) {
    const { context, agent, toolCall } = data;
    const { callId, namespace } = toolCall;
    const toolName = namespace ? `${namespace}.${tool.name}` : tool.name;
    const isApproved = (): boolean => context.isToolApproved({ toolName, callId, agent }) === true;
    // The SDK can run guardrails before it pauses, and then runs them again.
    if (waiting.has(callId) && !isApproved()) return ALLOW;
    waiting.delete(callId);
    const call = { tool: name, input: parse(toolCall.arguments), id: callId };
    const open = guard.begin(call, isApproved);
    if (open.decision.input && !takesNewInput)
      open.overrule(refusal(`${name} cannot be narrowed.`, "Make a narrower call."), "host");
    const decision = open.end();
    if (decision.verdict !== "allow")
      return { behavior: { type: "rejectContent", message: formatRefusal(decision) } };
    if (decision.input) newInputs.set(callId, JSON.stringify(decision.input));
    return ALLOW;
  }

  const invoke: AgentTool["invoke"] = (context, input, details) => {
    const id = details?.toolCall?.callId;
    const admitted = newInputs.get(id) ?? input;
    newInputs.delete(id);
    return tool.invoke?.(context, admitted, details);
  };
  return {
    ...tool,
    ...(takesNewInput && { invoke }),
    inputGuardrails: [
      ...(tool.inputGuardrails ?? []),
      { type: "tool_input", name: "persona", run },
    ],
    async needsApproval(context, input, id) {
      const asks = !!guard.question({ tool: name, input, id });
      const waits = (await tool.needsApproval?.(context, input, id)) || asks;
      if (waits) waiting.add(id);
      else waiting.delete(id);
      return waits;
    },
  };
}

/** The SDK's shell and patch tools have no guardrails, so what they run is wrapped. */
function guardBuiltIn(tool: AgentTool, guard: ToolGuard): AgentTool {
  const { shell, editor } = tool;
  /** The SDK runs an action either on an approval, or because `needsApproval` said no. */
  const unasked = new WeakSet<object>();
  const ids = new WeakMap<object, string | undefined>();
  // Joined, one command's open quote could hide the next.
  const callsOf = (action: object) =>
    shell
      ? (action as ShellAction).commands.map((command, at) => ({
          tool: "Bash",
          input: { command },
          id: `${ids.get(action)} ${at}`,
        }))
      : [{ tool: "apply_patch", input: { operation: action }, id: ids.get(action) }];

  function admit(action: object): void {
    const opened = callsOf(action).map((call) => guard.begin(call, () => !unasked.has(action)));
    const refused = opened.find(({ decision }) => decision.verdict !== "allow");
    for (const open of opened)
      if (refused && open !== refused) open.withdraw();
      else open.end();
    if (refused) throw new Error(formatRefusal(refused.decision));
  }
  const edit =
    (method: keyof NonNullable<typeof editor>): Edit =>
    async (operation, context) => {
      admit(operation);
      return editor?.[method](operation, context);
    };

  return {
    ...tool,
    ...(shell && {
      shell: {
        async run(action) {
          admit(action);
          return shell.run(action);
        },
      },
    }),
    ...(editor && {
      editor: {
        createFile: edit("createFile"),
        updateFile: edit("updateFile"),
        deleteFile: edit("deleteFile"),
      },
    }),
    async needsApproval(context, action, id) {
      ids.set(action, id);
      const asks = callsOf(action).filter((call) => guard.question(call)).length > 0;
      const waits = (await tool.needsApproval?.(context, action, id)) || asks;
      if (!waits) unasked.add(action);
      return waits;
    },
  };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The tool itself tells the model what is wrong with it.
    return text;
  }
}
