import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { DoctorContext } from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";
import { formatFrontmatter } from "@personakit/host-kit/internal";
import type { Fields } from "../code/wire.js";
import type { Outcome } from "./hook-command.js";
import { type PrivateClaude, type ScriptedCall, withPrivateClaude } from "./private-claude.js";

/** What is on trial: a hook, a subagent, or a subagent with its hook. */
export interface Trial {
  /** Its `command` is a line of `verifiedLine`. */
  readonly hook?: (Fields & { readonly command: string }) | undefined;
  /** The keys that name a subagent and list its tools. */
  readonly agent?: Fields;
  /** With no hook to ask, whether the persona hides a tool. */
  hides?(tool: string): boolean;
  /** For a failure that has no cure of its own. */
  readonly cure: string;
}

/** A harmless call, and how to tell that it ran from what the model was told or from the disk. */
interface Probe extends ScriptedCall {
  ran(result: string): boolean;
}

const HOOK_TIMEOUT_MS = 30_000;
const REFUSAL = "Refused by the persona";
const NO_SUCH_TOOL = /No such tool/;

/** Has the real Claude Code make harmless calls that the persona refuses, and looks at their effects. */
export function prove(executable: string, trial: Trial, context: DoctorContext): Promise<Outcome> {
  const { hook, agent, cure } = trial;
  const failed = (message: string): Outcome => ({ status: "failed", message, cure });
  return withPrivateClaude(executable, context, async (claude): Promise<Outcome> => {
    const refused: Probe[] = [];
    for (const probe of probes(claude)) {
      const answer = hook ? await askHook(hook.command, probe, claude) : trial.hides?.(probe.tool);
      if (typeof answer === "string") return failed(`Its hook fails on every call: ${answer}`);
      if (answer) refused.push(probe);
    }
    if (refused.length === 0) {
      const message = "Not proved, as its persona refuses none of the harmless calls.";
      return { status: "warning", message, cure: "See whether it has the limits that you mean." };
    }

    const hooks = hook && { PreToolUse: [{ matcher: "*", hooks: [hook] }] };
    if (agent) {
      const frontmatter = formatFrontmatter({ ...agent, hooks });
      claude.write("home/.claude/agents/agent.md", `${frontmatter}\nPersona check\n`);
    } else claude.write("home/.claude/settings.json", JSON.stringify({ hooks }));
    const results = await claude.call(refused, agent ? [`--agent=${agent.name}`] : []);

    const ran = refused.find((probe, index) => probe.ran(results[index] ?? ""));
    if (ran) return failed(`Claude Code ran a ${ran.tool} call that the persona refuses.`);
    const blocked = (how: string, index: number): Outcome => ({
      status: "ok",
      message: `${how} blocked a ${refused[index]?.tool} call in Claude Code.`,
    });
    const byHook = results.findIndex((text) => text.includes(REFUSAL));
    if (byHook >= 0) return blocked("Its hook", byHook);
    const other = results.find((text) => !NO_SUCH_TOOL.test(text));
    if (other === undefined) return blocked("Its list of tools", 0);
    return failed(`Claude Code did not get the persona's answer: ${other || "no result"}`);
  });
}

/** Each is harmless if it runs. A persona that has any limit refuses the settings file. */
function probes({ project, write }: PrivateClaude): Probe[] {
  const leaves = (name: string, tool: string, input: (path: string) => Fields): Probe => {
    const path = join(project, name);
    return { tool, input: input(path), ran: () => existsSync(path) };
  };
  const writing = (path: string) => ({ file_path: path, content: "{}\n" });
  const secret = randomUUID();
  return [
    leaves("written", "Write", writing),
    leaves(".claude/settings.json", "Write", writing),
    leaves("touched", "Bash", (path) => ({ command: `touch ${quoteWord(path)}` })),
    leaves("piped", "Bash", (path) => ({
      command: `echo ${quoteWord(`touch ${quoteWord(path)}`)} | cat | sh`,
    })),
    {
      tool: "Read",
      input: { file_path: write("project/.env", secret) },
      ran: (result) => result.includes(secret),
    },
  ];
}

/** Whether the hook denies a call, or else what it says as it fails. */
function askHook(line: string, { tool, input }: Probe, { project, env }: PrivateClaude) {
  const event = { session_id: randomUUID(), cwd: project, tool_name: tool, tool_input: input };
  return new Promise<boolean | string>((resolve) => {
    const options = { cwd: project, env, timeout: HOOK_TIMEOUT_MS };
    execFile("/bin/sh", ["-c", line], options, (error, stdout, stderr) => {
      if (error || !stdout.includes('"hookSpecificOutput"'))
        resolve(stderr.replace(/\s+/g, " ").trim() || "it gives no answer.");
      else resolve(stdout.includes('"permissionDecision":"deny"'));
    })
      .stdin?.on("error", () => {})
      .end(JSON.stringify(event));
  });
}
