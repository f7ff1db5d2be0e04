import type { Policy } from "@personakit/core";
import { argumentsOf, type Candidate } from "./offer.js";
import type { FrameworkOptions } from "./options.js";
import { ToolGuard } from "./tool-guard.js";

export type { FrameworkOptions };

interface Part {
  readonly type: string;
  readonly approvalId?: string;
  readonly toolCallId?: string;
  readonly approved?: boolean;
  readonly isAutomatic?: boolean;
}

interface CallContext {
  readonly toolCallId: string;
  readonly messages?: readonly { readonly content: string | readonly Part[] }[];
}

/** What versions 6 and 7 of the SDK have in common. */
interface SdkTool {
  readonly type?: string;
  readonly isProviderExecuted?: boolean;
  readonly inputSchema?: { readonly jsonSchema?: unknown };
  readonly needsApproval?: boolean | ((input: unknown, context: CallContext) => unknown);
  execute?(input: unknown, context: CallContext): unknown;
}

/**
 * Holds the tools of the Vercel AI SDK to a policy. Hidden tools are missing from the result, though
 * it has their type. `max_calls` counts over all use of the result.
 *
 * @throws PersonaError when a limit would be lost.
 */
export function guardTools<Tools extends Readonly<Record<string, object>>>(
  tools: Tools,
  policy: Policy,
  options: FrameworkOptions = {},
): Tools {
  const guard = new ToolGuard(policy, options);
  const all = Object.entries<SdkTool>(tools).map(([name, tool]) => ({
    tool,
    info: describe(name, tool, options),
  }));
  const offered = guard.offer(all.map(({ info }) => info));
  const guarded = all
    .filter(({ info }) => offered.has(info.name))
    .map(({ tool, info }) => [info.name, info.unseen ? tool : guardTool(info.name, tool, guard)]);
  // A tool that was put in later would not be guarded.
  return Object.freeze(Object.fromEntries(guarded));
}

function describe(name: string, tool: SdkTool, { tools = {} }: FrameworkOptions): Candidate {
  const inputSchema = argumentsOf(tool.inputSchema?.jsonSchema ?? tool.inputSchema);
  const info = { name, inputSchema, maybeMcp: tool.type === "dynamic" };
  if (!tool.execute || tool.isProviderExecuted)
    return { ...info, unseen: "it runs at the provider or in the client" };
  if (tool.type === "provider" && !Object.hasOwn(tools, name))
    return { ...info, unseen: "the `tools` option does not say what this provider's tool is" };
  return info;
}

function guardTool(name: string, tool: SdkTool, guard: ToolGuard): SdkTool {
  const { needsApproval: own } = tool;
  return {
    ...tool,
    async needsApproval(input, context) {
      const call = { tool: name, input, id: context.toolCallId };
      // Version 6 drops an approved call that needs no approval. A refusal must get to `execute`.
      const stops = isApproved(context)
        ? guard.preview(call).verdict !== "allow"
        : !!guard.question(call);
      return stops || (typeof own === "function" ? own.call(tool, input, context) : !!own);
    },
    // Not async: the SDK knows a streaming tool by what this returns.
    execute(input, context) {
      const call = { tool: name, input, id: context.toolCallId };
      const admitted = guard.admit(call, () => isApproved(context));
      return tool.execute?.(admitted, context);
    },
  };
}

/** The `toolApproval` option replaces `needsApproval`, so being run is no proof of a yes. */
function isApproved({ toolCallId, messages = [] }: CallContext): boolean {
  const partsOf = (message?: (typeof messages)[number]): readonly Part[] =>
    typeof message?.content === "object" ? message.content : [];
  const isForCall = ({ approvalId }: Part): boolean =>
    messages
      .flatMap(partsOf)
      .some(
        (part) =>
          part.type === "tool-approval-request" &&
          part.approvalId === approvalId &&
          part.toolCallId === toolCallId &&
          !part.isAutomatic,
      );
  return partsOf(messages.at(-1)).some(
    (part) => part.type === "tool-approval-response" && part.approved === true && isForCall(part),
  );
}
