import { type DoctorContext, type Examination, type Finding, PersonaError } from "@personakit/core";
import { MIN_VERSION } from "../code/connection.js";
import { findExecutable } from "../code/executable.js";
import { examineAgent, examineSettings } from "./examine-installation.js";
import type { Outcome } from "./hook-command.js";
import {
  agentFiles,
  type HostFile,
  isExport,
  mentionsHook,
  personaHooks,
  settingsFiles,
} from "./installations.js";
import { withPrivateClaude } from "./private-claude.js";
import { readSettingsInEffect } from "./settings-in-effect.js";

const SUBJECT = "Claude Code";
const TRIALS_AT_ONCE = 3;
const REINSTALL = 'Run "claude update", or: npm install --global @anthropic-ai/claude-code';

/** Finds Claude Code, and tries every hook and export of ours that is installed in it. */
export async function examineClaude(context: DoctorContext, named?: string): Promise<Examination> {
  let executable: string;
  try {
    executable = findExecutable({ policy: context, env: context.env }, named);
  } catch (error) {
    const cure = (error as PersonaError).diagnostics[0]?.message;
    const missing = { subject: SUBJECT, status: "warning", message: "Not found.", cure } as const;
    return { installed: false, findings: [missing] };
  }
  const findings = await about(SUBJECT, async () => [await checkVersion(executable, context)]);
  if (findings[0]?.status === "ok") {
    const installations = await examineInstallations(executable, context).catch((error) => [
      { subject: SUBJECT, ...notExamined(error) },
    ]);
    findings.push(...installations);
  }
  return { installed: true, findings };
}

async function checkVersion(executable: string, context: DoctorContext): Promise<Outcome> {
  const said = await withPrivateClaude(executable, context, (claude) => claude.version());
  const version = /\d+\.\d+\.\d+/.exec(said)?.[0];
  if (version && version.localeCompare(MIN_VERSION, "en", { numeric: true }) >= 0)
    return { status: "ok", message: `${version}, at ${executable}` };
  const message = version
    ? `${version} runs a call when its check fails. A persona needs ${MIN_VERSION} or later.`
    : `${executable} does not give its version.`;
  return { status: "failed", message, cure: REINSTALL };
}

async function examineInstallations(executable: string, context: DoctorContext) {
  const [files, agents] = [settingsFiles(context), agentFiles(context)];
  const hasHook = (file: HostFile) =>
    file.fault ? mentionsHook(file.text) : personaHooks(file).length > 0;
  const settings = await readSettingsInEffect(executable, files, context);
  const host = { executable, settings, context };
  const jobs = [
    ...files
      .filter(hasHook)
      .map((file) => () => about(file.path, () => examineSettings(file, host))),
    ...agents
      .filter((file) => hasHook(file) || isExport(file))
      .map((file) => () => about(file.path, () => examineAgent(file, agents, host))),
  ];
  const findings: Finding[] = settings.stopsRun.map(({ message }) => ({
    subject: SUBJECT,
    status: "warning",
    message: `${message} persona run starts only if its own hook is called.`,
  }));
  for (let start = 0; start < jobs.length; start += TRIALS_AT_ONCE) {
    const batch = jobs.slice(start, start + TRIALS_AT_ONCE).map((job) => job());
    findings.push(...(await Promise.all(batch)).flat());
  }
  if (jobs.length > 0) return findings;
  const message =
    'No "persona hook" or exported subagent is installed. "persona run" needs neither.';
  return [...findings, { subject: "hooks and exports", status: "ok", message } as const];
}

async function about(subject: string, work: () => Promise<Outcome[]>): Promise<Finding[]> {
  const outcomes = await work().catch((error) => [notExamined(error)]);
  return outcomes.map((outcome) => ({ subject, ...outcome }));
}

function notExamined(error: unknown): Outcome {
  if (!(error instanceof PersonaError)) throw error;
  const cure = error.code === "claude-failed" ? REINSTALL : "Correct that.";
  return { status: "failed", message: `It could not be tried: ${error.message}`, cure };
}
