import { resolve } from "node:path";
import type { Decision, Policy, ToolCall } from "@personakit/core";
import { mainKeysOf, profileHostTool, realPath } from "@personakit/core/internal";
import type { TempView } from "./files/temp-view.js";

const FILE_ACTIONS = /^(?:read|search|list|write|edit)$/;

/** What the sandbox needs to hear of the calls that pass. */
export interface CallWatcher {
  /** A shell line has passed, with the ask rule that a person is to answer, if any. */
  onCommand(askedBy: string | undefined, line: string): void;
  /** A file tool may write this real path. */
  onWrite(path: string): void;
}

/** A policy for a host whose commands run in the sandbox. Its file tools, which run outside, get the run's `/tmp`. */
export function sandboxedPolicy(
  policy: Policy,
  { isolated, temp }: { isolated: boolean; temp: TempView | undefined },
  watcher: CallWatcher,
): Policy {
  function check(call: ToolCall): Decision {
    const profile = profileHostTool({ name: call.tool }, call.host?.table ?? {});
    const action = profile.builtIn?.action ?? "";
    const key = FILE_ACTIONS.test(action)
      ? mainKeysOf(profile).find((name) => typeof call.input?.[name] === "string")
      : undefined;
    const given = resolve(policy.root, call.cwd ?? ".", key ? String(call.input?.[key]) : ".");
    // The model learns the real place of the run's `/tmp` from the tools' results.
    const path = temp?.inside(given) ?? given;
    const input = key && path !== given ? { ...call.input, [key]: path } : call.input;
    const decision = policy.check({ ...call, ...(input && { input }), sandboxed: isolated });
    if (decision.verdict === "deny") return decision;
    if (action === "shell")
      watcher.onCommand(
        decision.verdict === "ask" ? (decision.rule ?? "") : undefined,
        String(call.input?.command ?? ""),
      );
    if (!key) return decision;
    if (action === "write" || action === "edit") watcher.onWrite(realPath(path));
    if (!temp || temp.outside(path) === path) return decision;

    if (action !== "write") temp.bringIn(path, policy);
    // A link that a command made there may lead anywhere.
    const target = temp.follow(path);
    const there = policy.check({ ...call, input: { ...call.input, [key]: target } });
    if (there.verdict === "deny") return there;
    const stricter = there.verdict === "ask" ? there : decision;
    const real = temp.outside(target);
    // A host may look for the file before it asks us, as Claude Code does for an edit.
    const hint = `To edit ${path}, give the tool this path instead: ${real}`;
    const hinted = given === path && (action === "read" || action === "write") && { hint };
    return { ...stricter, ...hinted, input: { ...(there.input ?? call.input), [key]: real } };
  }

  return {
    ...policy,
    check(call) {
      try {
        return check(call);
      } catch (error) {
        const reason = `The call cannot be checked: ${(error as Error).message}.`;
        return { verdict: "deny", rule: null, reason, hint: "Use another path." };
      }
    },
  };
}
