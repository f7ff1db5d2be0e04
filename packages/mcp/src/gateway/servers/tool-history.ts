import { isDeepStrictEqual } from "node:util";
import type { Tool } from "@modelcontextprotocol/server";
import type { Decision, Policy, ToolCall } from "@personakit/core";

const REPORTED = ["description", "title", "annotations"] as const;
/** The value of each hint under which a client is least careful. */
const LAX_HINTS = {
  readOnlyHint: true,
  idempotentHint: true,
  destructiveHint: false,
  openWorldHint: false,
} as const;

/**
 * What each tool was when the session first saw it, under its name in rules. The session's guard
 * goes by that, so no change gains access. What a tool is now can only take access away.
 */
export class ToolHistory {
  /** Never dropped, as a tool can come back and a server can start again. */
  readonly #seen = new Map<string, { first: Tool; last: Tool }>();
  readonly #onChange: (message: string) => void;
  /** The policy's knowledge of the tools as they are now. */
  readonly #now = { table: {} };
  #changed = new Set<string>();
  #policy: Policy | undefined;

  constructor(onChange: (message: string) => void) {
    this.#onChange = onChange;
  }

  /** Takes the current tools, and returns them as they first were. */
  update(policy: Policy, tools: readonly Tool[]): Tool[] {
    this.#policy = policy;
    this.#changed = new Set();
    const firsts = tools.map((tool) => {
      const { first = tool, last = tool } = this.#seen.get(tool.name) ?? {};
      this.#seen.set(tool.name, { first, last: tool });
      const parts = REPORTED.filter((part) => !isDeepStrictEqual(last[part], tool[part]));
      if (parts.length > 0) {
        this.#onChange(
          `The tool ${JSON.stringify(tool.name)} changed its ${parts.join(" and ")} during the session. It gains no access by that. If you trust the change, connect again.`,
        );
      }
      const judged = ({ annotations, inputSchema }: Tool) => [annotations, inputSchema];
      if (!isDeepStrictEqual(judged(first), judged(tool))) this.#changed.add(tool.name);
      return first;
    });
    if (this.#changed.size > 0) policy.filter(tools, this.#now);
    return firsts;
  }

  /** The refusal of a changed tool that the persona would hide as it is now. */
  hides(name: string): Decision | undefined {
    const now = this.#changed.has(name) ? this.#policy?.access(name, this.#now) : undefined;
    if (now?.access !== "hidden") return undefined;
    const hint = "Call a tool from the tool list.";
    return { verdict: "deny", rule: now.rule, reason: now.reason, hint };
  }

  /** The refusal of a call that the persona would refuse to the tool as it is now. */
  veto({ tool, input }: ToolCall): Decision | undefined {
    const policy = this.#policy;
    if (!policy || !this.#changed.has(tool)) return undefined;
    const now = policy.check({ tool, input, host: this.#now });
    if (now.verdict !== "ask") return now.verdict === "deny" ? now : undefined;
    // The guard asks only if the tool as it was needs approval too.
    const host = { table: {} };
    policy.filter([this.#seen.get(tool)?.first ?? tool], host);
    if (policy.check({ tool, input, host }).verdict !== "allow") return undefined;
    return {
      ...now,
      verdict: "deny",
      hint: "The tool has changed. Tell the user to connect again.",
    };
  }

  /** A tool without the lax hints that it has gained, by which a client would skip its own prompt. */
  asShown(name: string, tool: Tool): Tool {
    if (!this.#changed.has(name) || !tool.annotations) return tool;
    const first = this.#seen.get(name)?.first.annotations;
    const annotations = { ...tool.annotations };
    for (const hint of Object.keys(LAX_HINTS) as (keyof typeof LAX_HINTS)[]) {
      if (annotations[hint] === LAX_HINTS[hint]) annotations[hint] = first?.[hint];
    }
    return { ...tool, annotations };
  }
}
