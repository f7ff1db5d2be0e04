import { CODES } from "../../protocol/messages.js";
import type { Job } from "../job.js";
import type { Server } from "../servers/server.js";
import { type Context, forwardIfOpen, promptOf } from "./context.js";
import { answerList } from "./merge-lists.js";

/** The name of the MCP prompt that holds the persona's own. */
export const PERSONA_PROMPT = "persona";

/** `prompts/list`. */
export function listPrompts(context: Context, job: Job): Promise<void> {
  return answerList(context, job, "prompts", (listed) => {
    const prompts = listed.map(({ server, item }) => ({
      ...item,
      name: context.servers.nameOf(server, String(item.name)),
    }));
    if (!context.persona.prompt) return prompts;
    const { name, description: written } = context.persona.policy.persona;
    const description = written || `The prompt of the persona ${name}.`;
    const own = job.params.cursor ? [] : [{ name: PERSONA_PROMPT, title: name, description }];
    return [...own, ...prompts.filter((prompt) => prompt.name !== PERSONA_PROMPT)];
  });
}

/** `prompts/get`. */
export async function getPrompt(context: Context, job: Job): Promise<void> {
  const { name, arguments: input, _meta } = job.params;
  if (name === PERSONA_PROMPT && context.persona.prompt) {
    const content = { type: "text", text: promptOf(context) };
    return job.answer({ result: { messages: [{ role: "user", content }] } });
  }
  const found = await findPrompt(context, name);
  if (!found) return job.fail(CODES.params, "There is no such prompt. Use one from the list.");
  forwardIfOpen(context, job, found.server, { name: found.name, arguments: input, _meta });
}

/** The server behind a prompt, and its own name for it. */
export async function findPrompt(
  { servers }: Context,
  name: unknown,
): Promise<{ server: Server; name: unknown } | undefined> {
  const server = typeof name === "string" ? servers.ownerOf(name) : undefined;
  if (!server) return undefined;
  if (!servers.isOpen(server) || server.upstream.fault) return { server, name };
  for (const fresh of [false, true]) {
    const prompts = await server.list("prompts", { fresh });
    const prompt = prompts.find((one) => servers.nameOf(server, String(one.name)) === name);
    if (prompt) return { server, name: prompt.name };
  }
  return servers.only && { server, name };
}
