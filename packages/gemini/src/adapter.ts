import type { Adapter, Diagnostic, Launch } from "@personakit/core";
import { type HostDefinition, type HostOptions, hostAdapter } from "@personakit/host-kit";
import { exportSubagent } from "./export.js";
import { modelOf } from "./model.js";
import { checkSystemPolicies } from "./policy.js";
import { open, run } from "./run.js";
import { limitsHosts, TOOLS } from "./tools.js";
import { checkVersion } from "./version.js";

const NO_FETCH = "web_fetch is not offered, as it follows a redirect to any host.";

const GEMINI: HostDefinition = {
  name: "gemini",
  program: { title: "Gemini CLI", command: "gemini", npmPackage: "@google/gemini-cli" },
  tools: TOOLS,
  appendsPrompt: true,
  asksInTerminal: true,
  turns: { status: "narrowed", reason: "A subagent's replies and retried requests count too." },
  hold: ({ kind }) => (kind === "domain" ? { status: "narrowed", reason: NO_FETCH } : undefined),
  check,
  export: exportSubagent,
  run,
  open,
};

function check(launch: Launch, program: string): Diagnostic[] {
  checkVersion(program, launch);
  checkSystemPolicies();
  const { policy, model } = launch;
  const warnings: Diagnostic[] = [];
  const warn = (code: string, message: string) =>
    warnings.push({ severity: "warning", code, message });
  if (model && model !== "inherit" && !modelOf(launch))
    warn("unsupported-setting", `${model} is not a Gemini model, so Gemini CLI uses its default.`);
  if (limitsHosts(policy.persona) && policy.access("WebFetch").access !== "hidden")
    warn("no-web-fetch", NO_FETCH);
  return warnings;
}

/** The adapter that runs personas in Gemini CLI. */
export function geminiCli(options: HostOptions = {}): Adapter {
  return hostAdapter(GEMINI, options);
}
