import type { Adapter } from "@personakit/core";
import { type HostDefinition, type HostOptions, hostAdapter } from "@personakit/host-kit";
import { exportRole } from "./export.js";
import { unusedSettings } from "./model.js";
import { openSession } from "./open-session.js";
import { runTurn } from "./run-turn.js";
import { TOOLS } from "./tools.js";

const CODEX: HostDefinition = {
  name: "codex",
  program: { title: "Codex", command: "codex", npmPackage: "@openai/codex" },
  tools: TOOLS,
  appendsPrompt: true,
  turns: {
    status: "enforced",
    reason:
      "Codex is stopped after that many replies to one prompt. In its own interface, each call counts as a reply.",
  },
  hold({ rule, kind, effect }) {
    if (rule?.tool === "WebSearch" && (kind !== "tools" || effect === "ask"))
      return { status: "narrowed", reason: "No hook sees Codex's web search, so it is off." };
    if (rule?.tool === "Skill" && effect === "ask")
      return { status: "narrowed", reason: "Codex cannot ask about a skill, so it is left out." };
    return undefined;
  },
  check: unusedSettings,
  export: exportRole,
  run: runTurn,
  open: openSession,
};

/** The adapter that runs personas in Codex. */
export function codex(options: HostOptions = {}): Adapter {
  return hostAdapter(CODEX, options);
}
