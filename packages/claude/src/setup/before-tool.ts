import { createPolicy, type Decision, parsePersona } from "@personakit/core";
import { isMapping } from "@personakit/core/internal";
import type { Fields } from "../code/wire.js";
import { refusal } from "../guard.js";
import { callOfHookInput, type HookOutput } from "../hook/protocol.js";
import type { ItemOf } from "./plan-setup.js";
import type { ProjectHook } from "./read-setup.js";
import { type HookResult, parseAnswer } from "./run-hook.js";

/** What the project's PreToolUse hooks make of a call. They can refuse or rewrite it, and never approve it. */
export interface BeforeTool {
  /** The event for the persona to judge, with any rewritten input. */
  readonly input: Fields;
  readonly refused: Decision | undefined;
  /** Adds the hooks' part to the persona's answer. */
  merge(output: HookOutput): HookOutput;
}

/** Runs the hooks that match a call, all at once as Claude Code does. The last rewrite holds. */
export async function beforeTool(
  hooks: readonly ItemOf<ProjectHook>[],
  input: Fields,
  root: string,
  run: (item: ItemOf<ProjectHook>) => Promise<HookResult>,
): Promise<BeforeTool> {
  const waited = hooks
    .filter(({ value }) => applies(value, input, root))
    .flatMap((item) => {
      const { handler } = item.value;
      const running = run(item).then((result) => ({ ...result, handler }));
      return handler.type === "command" && (handler.async || handler.asyncRewake) ? [] : running;
    });
  let [refused, asked, rewritten]: [string?, string?, Fields?] = [];
  const context: string[] = [];
  const rest: Fields = {};
  for (const { status, stdout, stderr, handler } of await Promise.all(waited)) {
    if (status === 2 || (status !== 0 && handler.onFailure === "block")) refused ??= stderr.trim();
    if (status !== 0) {
      if (status !== 2) rest.systemMessage = `The project's hook failed. ${stderr}`.trim();
      continue;
    }
    const { answer, specific } = parseAnswer(stdout);
    const reason = String(
      specific.permissionDecisionReason ?? answer.reason ?? answer.stopReason ?? "",
    );
    const { permissionDecision: verdict, updatedInput, additionalContext } = specific;
    if (verdict === "deny" || answer.decision === "block" || answer.continue === false)
      refused ??= reason;
    if (answer.continue === false) Object.assign(rest, { continue: false, stopReason: reason });
    if (verdict === "ask") asked ??= reason;
    if (isMapping(updatedInput)) rewritten = updatedInput;
    if (typeof additionalContext === "string") context.push(additionalContext);
    if (typeof answer.systemMessage === "string") rest.systemMessage = answer.systemMessage;
  }
  return {
    input: rewritten ? { ...input, tool_input: rewritten } : input,
    refused:
      refused === undefined
        ? undefined
        : refusal(`The project's hook refused it. ${refused}`.trim()),
    merge({ hookSpecificOutput: own }) {
      if (own.permissionDecision === "deny") return { ...rest, hookSpecificOutput: own };
      const additionalContext = [own.additionalContext ?? [], context].flat().join("\n");
      return {
        ...rest,
        hookSpecificOutput: {
          ...(rewritten && { updatedInput: rewritten }),
          ...own,
          ...(additionalContext && { additionalContext }),
          ...(asked !== undefined &&
            own.permissionDecision !== "ask" && {
              permissionDecision: "ask",
              permissionDecisionReason: asked,
            }),
        },
      };
    },
  };
}

/** A matcher is a list of names or a regular expression, and `if` is a rule. In doubt the hook runs. */
function applies({ matcher, handler }: ProjectHook, input: Fields, root: string): boolean {
  const call = callOfHookInput(input);
  const names = call.tool === "Agent" ? ["Agent", "Task"] : [call.tool];
  try {
    const matches = /^[\w|, -]+$/.test(matcher)
      ? matcher.split(/[|,]/).some((name) => names.includes(name.trim()))
      : matcher === "*" || names.some((name) => new RegExp(matcher).test(name));
    if (!matches || !handler.if) return matches;
    const keys = { permissions: { allowed_tools: ["*"], deny: [handler.if] } };
    const policy = createPolicy(parsePersona(`---\n${JSON.stringify(keys)}\n---\n`), { root });
    return policy.check(call).verdict === "deny";
  } catch {
    return true;
  }
}
