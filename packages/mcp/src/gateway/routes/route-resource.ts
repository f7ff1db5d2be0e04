import { type Decision, formatRefusal } from "@personakit/core";
import { CODES, failure, type Response } from "../../protocol/messages.js";
import type { Job } from "../job.js";
import { refuseResource, withoutRefused } from "../resources.js";
import type { Server } from "../servers/server.js";
import { type Context, NO_TOOLS } from "./context.js";
import { answerList, gather } from "./merge-lists.js";

const ALLOWED: Decision = {
  verdict: "allow",
  rule: null,
  reason: "No deny covers it.",
  hint: null,
};

/** `resources/list`. */
export function listResources(context: Context, job: Job): Promise<void> {
  return answerList(context, job, "resources", (listed) =>
    listed
      .map(({ item }) => item)
      .filter(({ uri }) => !refuseResource(context.persona.policy, uri)),
  );
}

/** `resources/read`, `resources/subscribe` and `resources/unsubscribe`. */
export async function routeResource(context: Context, job: Job): Promise<void> {
  const { uri, _meta } = job.params;
  if (typeof uri !== "string") return job.fail(CODES.params, `${job.method} takes a string "uri".`);
  let response: Response = failure(job.id, CODES.request, NO_TOOLS);
  for (const server of await serversFor(context, uri)) {
    if (!context.servers.isOpen(server)) continue;
    if (job.method !== "resources/unsubscribe") {
      const refusal = refuseResource(context.persona.policy, uri);
      const decision = refusal ?? ALLOWED;
      context.audit(job.method, decision, { uri });
      const call = { tool: job.method, input: { url: uri } };
      context.persona.policy.log?.add({ call, decision, by: "policy" });
      if (refusal) return job.fail(CODES.params, formatRefusal(refusal));
    }
    response = await job.consult(server.upstream, { uri, _meta });
    if (response.result) break;
  }
  const { result, error } = response;
  // Reading a folder can return the files in it.
  job.answer({
    result: result && withoutRefused(context.persona.policy, result, "contents"),
    error,
  });
}

/**
 * The servers to try for a URI or a template: those that list it, else those whose template has the
 * longest matching start, else all, because a tool's result can link to an unlisted resource.
 */
export async function serversFor(context: Context, uri: string): Promise<Server[]> {
  const { only, open } = context.servers;
  if (only) return [only];
  const able = open.filter(({ capabilities }) => capabilities.resources);
  if (able.length < 2) return able;
  const [resources, templates] = await Promise.all([
    gather(context, "resources"),
    gather(context, "resourceTemplates"),
  ]);
  const exact = [...resources, ...templates].filter(
    ({ item }) => (item.uri ?? item.uriTemplate) === uri,
  );
  const fitting = templates
    .map(({ server, item }) => ({ server, start: String(item.uriTemplate).split("{")[0] ?? "" }))
    .filter(({ start }) => uri.startsWith(start))
    .sort((a, b) => b.start.length - a.start.length);
  const owners = exact.length > 0 ? exact : fitting;
  return owners.length > 0 ? [...new Set(owners.map(({ server }) => server))] : able;
}
