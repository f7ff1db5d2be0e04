import { resolve } from "node:path";
import { type Decision, formatRefusal, type Guard } from "@personakit/core";
import { refusal } from "../guard.js";
import { type ApiTool, EDITOR_COMMANDS, familyOf } from "./api-tools.js";

/** A `tool_use` block of a reply. */
export interface ToolUse {
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
  readonly toolset_name?: string | null;
}

/** A refusal, ready for the next user message. */
export interface RefusalResult {
  type: "tool_result";
  tool_use_id: string;
  is_error: true;
  content: string;
}

/** Either run the tool with `input`, which may differ from the block's, or send `result`. */
export type Guarded =
  | { readonly allowed: true; readonly input: Input; readonly decision: Decision }
  | { readonly allowed: false; readonly result: RefusalResult; readonly decision: Decision };

type Input = Readonly<Record<string, unknown>>;

/** What a block is judged against. */
export interface GuardContext {
  readonly guard: Guard;
  readonly offered: readonly ApiTool[];
  readonly cwd: string;
}

/** Decides one `tool_use` block. */
export async function guardToolUse(block: ToolUse, context: GuardContext): Promise<Guarded> {
  const decision = await decide(block, context);
  if (decision.verdict === "allow")
    return { allowed: true, input: decision.input ?? (block.input as Input), decision };
  const content = formatRefusal(decision);
  const result = { type: "tool_result", tool_use_id: block.id, is_error: true, content } as const;
  return { allowed: false, result, decision };
}

async function decide(block: ToolUse, context: GuardContext): Promise<Decision> {
  const { guard, offered, cwd } = context;
  const { name, toolset_name: toolset } = block;
  if (typeof block.input !== "object" || block.input === null || Array.isArray(block.input))
    return refusal(`The input of ${name} is not an object.`, "Follow the tool's schema.");
  const input = block.input as Input;
  const settle = (tool: string, given: Input) => guard.decide({ tool, input: given, cwd });

  const tool = offered.find((each) =>
    toolset ? familyOf(each) === `${toolset}_toolset` : each.name === name,
  );
  if (!tool) {
    const open = guard.begin({ tool: name, input, cwd });
    const unoffered = refusal(`${name} was not offered.`, "Use one of the tools in the request.");
    if (open.decision.verdict !== "deny") open.overrule(unoffered, "host");
    return open.end();
  }
  const family = familyOf(tool);
  if (family === "bash") {
    if (input.restart !== true || input.command !== undefined) return settle("Bash", input);
    return { verdict: "allow", rule: null, reason: "A restart runs nothing.", hint: null };
  }
  if (family !== "text_editor") return settle(toolset ? family : name, input);

  const action = EDITOR_COMMANDS.get(input.command);
  if (!action || typeof input.path !== "string") {
    const commands = [...EDITOR_COMMANDS.keys()].join(", ");
    return refusal(`${name} needs a known command and a path.`, `The commands: ${commands}.`);
  }
  const path = resolve(cwd, input.path);
  const decision = await settle(action, {
    file_path: path,
    // A `when` knows the editor's arguments by our names.
    content: input.file_text,
    old_string: input.old_str,
    new_string: input.command === "insert" ? (input.insert_text ?? input.new_str) : input.new_str,
  });
  return decision.verdict === "allow" ? { ...decision, input: { ...input, path } } : decision;
}
