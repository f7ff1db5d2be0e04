/// <reference path="./langchain-peer.d.ts" />
import { type Decision, formatRefusal, type Policy } from "@personakit/core";
import { argumentsOf, type Candidate } from "./offer.js";
import type { FrameworkOptions } from "./options.js";
import { refusal, ToolGuard } from "./tool-guard.js";

export type { FrameworkOptions };

interface ChainTool {
  readonly name?: string;
  readonly type?: string;
  readonly schema?: unknown;
  readonly invoke?: unknown;
  readonly metadata?: { readonly annotations?: Candidate["annotations"] };
  readonly extras?: { readonly providerToolDefinition?: unknown };
}

interface Answer {
  readonly type: string;
  readonly message?: string;
  readonly editedAction?: { readonly name: string; readonly args: unknown };
}

interface ToolRequest {
  readonly toolCall: { readonly id?: string; readonly name: string; readonly args: unknown };
  readonly tool?: ChainTool;
  readonly runtime: {
    readonly signal?: AbortSignal;
    interrupt(request: object): { decisions?: readonly Answer[] } | undefined;
  };
}

type ToolHandler = (request: ToolRequest) => unknown;

interface ModelRequest {
  readonly tools: readonly ChainTool[];
}

/**
 * Holds a LangChain agent to a policy: pass the result to `createAgent`. `max_calls` counts over
 * all use of that agent.
 *
 * @throws PersonaError when a limit would be lost.
 */
export function guardParams<const Params extends { readonly model: unknown }>(
  params: Params,
  policy: Policy,
  options: FrameworkOptions = {},
): Params {
  const guard = new ToolGuard(policy, options);
  const { tools = [], middleware = [] } = params as Partial<ModelRequest> & {
    middleware?: readonly (Partial<ModelRequest> & { wrapToolCall?: unknown })[];
  };
  const known = new Map<string, Candidate>();
  /** Middleware can add tools at any time, and a resumed run calls one before any model call. */
  function offer(some: readonly ChainTool[]): ChainTool[] {
    for (const tool of some) known.set(nameOf(tool), describe(tool, options));
    const offered = guard.offer([...known.values()]);
    return some.filter((tool) => offered.has(nameOf(tool)));
  }
  offer([...tools, ...middleware.flatMap((each) => each.tools ?? [])]);
  // LangChain shows a tool's error to the model, until any middleware wraps calls: then it throws.
  const showsErrors = !middleware.some((each) => each.wrapToolCall);

  const own = {
    name: `Personakit${middleware.length}`,
    wrapModelCall: (request: ModelRequest, handler: (request: ModelRequest) => unknown) =>
      handler({ ...request, tools: offer(request.tools) }),
    wrapToolCall(request: ToolRequest, handler: ToolHandler) {
      if (request.tool && !known.has(nameOf(request.tool))) offer([request.tool]);
      return runCall(guard, request, showsErrors ? showingErrors(handler) : handler);
    },
  };
  // The last middleware sees the tools and arguments that the others have settled on.
  return { ...params, middleware: [...middleware, own] };
}

const nameOf = (tool: ChainTool): string => tool.name ?? tool.type ?? Object.keys(tool).join();

function describe(tool: ChainTool, { tools = {} }: FrameworkOptions): Candidate {
  const name = nameOf(tool);
  if (!tool.invoke) return { name, unseen: "it runs at the provider" };
  if (tool.extras?.providerToolDefinition && !Object.hasOwn(tools, name))
    return { name, unseen: "the `tools` option does not say what this provider's tool is" };
  const { metadata = {}, schema } = tool;
  const { annotations } = metadata;
  return {
    name,
    inputSchema: argumentsOf(schema),
    annotations,
    maybeMcp: "annotations" in metadata,
  };
}

async function runCall(
  guard: ToolGuard,
  request: ToolRequest,
  handler: ToolHandler,
): Promise<unknown> {
  const { toolCall } = request;
  const { id } = toolCall;
  const tool = request.tool?.name ?? toolCall.name;
  const question = guard.question({ tool, input: toolCall.args, id });
  const answer = question && ask(request, question);
  const edited = answer?.type === "edit" && answer.editedAction?.name === toolCall.name;
  const input = edited ? answer.editedAction.args : toolCall.args;
  const isApproved = edited || answer?.type === "approve";
  const open = guard.begin({ tool, input, id }, () => isApproved);
  if (answer && !isApproved) {
    const hint = answer.message ?? "Do not try it another way. Ask what to do instead.";
    const declined = refusal(`${question.reason} The user declined.`, hint);
    open.overrule({ ...declined, rule: question.rule }, "person");
  }
  if (open.decision.verdict !== "allow") return errorMessage(request, formatRefusal(open.end()));
  try {
    const args = open.decision.input ?? input;
    return await handler({ ...request, toolCall: { ...toolCall, args } });
  } catch (error) {
    // A tool that interrupts the run is called again when it resumes, and counts then.
    if (isInterrupt(error)) open.withdraw();
    throw error;
  } finally {
    open.end();
  }
}

const isInterrupt = (error: unknown): boolean =>
  !!(error as { is_bubble_up?: boolean } | undefined)?.is_bubble_up;

function showingErrors(handler: ToolHandler): ToolHandler {
  return async (request) => {
    try {
      return await handler(request);
    } catch (error) {
      if (isInterrupt(error) || request.runtime.signal?.aborted) throw error;
      return errorMessage(request, `${error}\n Please fix your mistakes.`);
    }
  };
}

async function errorMessage({ toolCall: { id = "", name } }: ToolRequest, content: string) {
  const { ToolMessage } = await import("langchain");
  return new ToolMessage({ content, tool_call_id: id, name, status: "error" });
}

/** Asks in the form of `humanInTheLoopMiddleware`, so that the same interface can answer. */
function ask({ toolCall: { name, args }, runtime }: ToolRequest, { reason }: Decision) {
  const response = runtime.interrupt({
    actionRequests: [{ name, args, description: reason }],
    reviewConfigs: [{ actionName: name, allowedDecisions: ["approve", "edit", "reject"] }],
  });
  return response?.decisions?.[0];
}
