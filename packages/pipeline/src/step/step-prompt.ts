import type { Policy } from "@personakit/core";
import type { Mount } from "../model/pipeline.js";

/** What a step's prompt is made of. Paths are relative to the workspace. */
export interface PromptParts {
  readonly source: string;
  /** The earlier replies of its thread. */
  readonly thread?: string | undefined;
  readonly mounts: readonly Mount[];
  /** `text` is set for an input that the persona cannot read. */
  readonly inputs: readonly { readonly path: string; readonly text?: string | undefined }[];
  readonly outputs: readonly {
    readonly path: string;
    readonly isReply: boolean;
    readonly required: boolean;
    readonly schema?: object | undefined;
  }[];
  readonly lastError?: string | undefined;
}

/** The step's thread and its own prompt, followed by its inputs and outputs. */
export function composePrompt(parts: PromptParts): string {
  const { source, thread, mounts, inputs, outputs, lastError } = parts;
  // Wave's prompts give a mount's target as an absolute path.
  const places = mounts
    .filter(({ target }) => target !== ".")
    .map(({ target, mode }) => `- /${target} is ./${target} in your working directory (${mode}).`);
  const given = inputs.map(({ path, text }) =>
    text === undefined ? `- ${path}` : `- ${path}, which holds:\n${fenced(text)}`,
  );
  const wanted = outputs.map(({ path, isReply, required, schema }) => {
    const how = isReply
      ? "your final reply becomes this file, so reply with its content and nothing else."
      : `write this file${required ? "" : " if the task calls for it"}.`;
    const shape = schema ? ` It must match this JSON Schema: ${JSON.stringify(schema)}` : "";
    return `- ${path}: ${how}${shape}`;
  });
  return [
    ...(thread ? [...section("Earlier in this thread", [thread]), "## Your task"] : []),
    source,
    ...section("Folders", places),
    ...section("Inputs", given),
    ...section("Outputs", wanted),
    ...section("The last attempt failed", lastError ? [fenced(lastError)] : []),
  ].join("\n\n");
}

/** The content of a reply that is one code fence and nothing else. Any other reply as it is. */
export function unwrapFence(reply: string): string {
  const [first = "", ...rest] = reply.trim().split(/\r?\n/);
  const [, fence] = /^(`{3,})\w* *$/.exec(first) ?? [];
  const isLone = fence && rest.pop() === fence && !rest.some((line) => line.startsWith(fence));
  return isLone ? `${rest.join("\n")}\n` : reply;
}

/** Whether a persona can read a file for itself, so that a prompt need only name it. */
export function canRead(policy: Policy, path: string): boolean {
  const read = { tool: "Read", input: { file_path: path }, unattended: true };
  return policy.check(read).verdict === "allow";
}

/** A titled part of a prompt. With no lines there is none. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`## ${title}\n\n${lines.join("\n")}`] : [];
}

/** A text in a code fence that it cannot close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
