import { type Decision, formatRefusal } from "@personakit/core";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES, failure, type Response } from "../../protocol/messages.js";
import { waitAtMost } from "../../wait.js";
import { showResource, viewsOf } from "../extensions/apps.js";
import { SKILLS, settingsOf } from "../extensions/declared.js";
import { findSkills, noteSkill, refuseSkill } from "../extensions/skill-access.js";
import { fixedPartOf, hasSkillScheme } from "../extensions/skill-uri.js";
import { ownerOfSkill, readManifest } from "../extensions/skills.js";
import type { Job } from "../job.js";
import { refuseResource } from "../resources.js";
import type { Server } from "../servers/server.js";
import { LIST_WAIT_MS } from "../servers/server-set.js";
import { type Context, NO_TOOLS } from "./context.js";
import { answerList, gather, type Listed } from "./merge-lists.js";

/** The method that lists a directory's entries. */
export const READ_DIRECTORY = "resources/directory/read";
const ALLOWED: Decision = {
  verdict: "allow",
  rule: null,
  reason: "No deny covers it.",
  hint: null,
};

/** `resources/list`. */
export function listResources(context: Context, job: Job): Promise<void> {
  return answerList(context, job, "resources", async (listed) => {
    const known = await withSkillsFound(context, listed, ({ uri }) => String(uri));
    const views = viewsOf(context.servers);
    return known
      .filter(({ server, item }) => !refuseResource(context.persona.policy, server, item.uri))
      .map(({ server, item }) => showResource(views, server, item));
  });
}

/** `resources/templates/list`. */
export function listTemplates(context: Context, job: Job): Promise<void> {
  const startOf = ({ uriTemplate }: Fields): string => fixedPartOf(String(uriTemplate));
  return answerList(context, job, "resourceTemplates", async (listed) =>
    (await withSkillsFound(context, listed, startOf))
      .filter(({ server, item }) => !refuseSkill(context.persona.policy, server, startOf(item)))
      .map(({ item }) => item),
  );
}

/** A request about one URI: a read of a resource, a directory or a skill's entry, or a subscription. */
export async function routeResource(context: Context, job: Job): Promise<void> {
  const { uri: shown } = job.params;
  if (typeof shown !== "string")
    return job.fail(CODES.params, `${job.method} takes a string "uri".`);
  const view = viewsOf(context.servers).find((one) => one.shown === shown);
  const uri = view?.uri ?? shown;
  const isJudged = job.method !== "resources/unsubscribe";
  let response: Response = failure(job.id, CODES.request, NO_TOOLS);
  let refusal: Decision | undefined;
  for (const server of view ? [view.server] : await serversFor(context, uri)) {
    if (isJudged && context.servers.isOpen(server))
      await findSkills(context.persona.policy, server, [uri]);
    if (!context.servers.isOpen(server)) continue;
    const refused = isJudged ? refuseResource(context.persona.policy, server, uri) : undefined;
    refusal ??= refused;
    if (refused) continue;
    if (isJudged) record(context, job, uri, ALLOWED);
    response = await fetchFrom(context, job, server, uri);
    if (response.result) return job.answer(await showResult(context, job, server, response.result));
  }
  if (!refusal) return job.answer(response);
  record(context, job, uri, refusal);
  job.fail(CODES.params, formatRefusal(refusal));
}

function record(context: Context, { method }: Job, uri: string, decision: Decision): void {
  context.audit(method, decision, { uri });
  const call = { tool: method, input: { url: uri } };
  context.persona.policy.log?.add({ call, decision, by: "policy" });
}

async function fetchFrom(
  context: Context,
  job: Job,
  server: Server,
  uri: string,
): Promise<Response> {
  const { cursor, _meta } = job.params;
  const skills = settingsOf(server, SKILLS);
  if (job.method !== READ_DIRECTORY && job.method !== "skills/get") {
    return job.consult(server.upstream, { uri, _meta });
  }
  if (context.servers.only || (job.method === READ_DIRECTORY ? skills?.directoryRead : skills)) {
    return job.consult(server.upstream, { uri, cursor, _meta });
  }
  const result = job.method === READ_DIRECTORY && (await readManifest(server, uri));
  return result
    ? { id: job.id, result }
    : failure(job.id, CODES.params, `There is nothing at ${uri}.`);
}

/** A result can hold more than was asked for, such as the files of a folder. */
async function showResult(
  context: Context,
  job: Job,
  server: Server,
  result: Fields,
): Promise<Omit<Response, "id">> {
  if (isFields(result.skill)) {
    noteSkill(server, result.skill);
    const refusal = refuseResource(context.persona.policy, server, result.skill.uri);
    if (refusal) return failure(job.id, CODES.params, formatRefusal(refusal));
  }
  const key = job.method === READ_DIRECTORY ? "resources" : "contents";
  if (!Array.isArray(result[key])) return { result };
  const items = result[key].filter(isFields);
  const others = items.map(({ uri }) => String(uri)).filter((uri) => uri !== job.params.uri);
  await findSkills(context.persona.policy, server, others);
  const views = viewsOf(context.servers);
  const readable = items
    .filter(({ uri }) => !refuseResource(context.persona.policy, server, uri))
    .map((item) => showResource(views, server, item));
  return { result: { ...result, [key]: readable } };
}

/** The items whose skills are known. A server that cannot say is left out, with a warning. */
async function withSkillsFound(
  context: Context,
  listed: Listed[],
  uriOf: (item: Fields) => string,
): Promise<Listed[]> {
  const lists = context.servers.all.map(async (server) => {
    const own = listed.filter((one) => one.server === server);
    const uris = own.map(({ item }) => uriOf(item));
    // Asking about every folder of a long list of other resources would be too slow.
    const finding = findSkills(context.persona.policy, server, uris, uris.filter(hasSkillScheme));
    if (
      await waitAtMost(
        LIST_WAIT_MS,
        finding.then(
          () => true,
          () => false,
        ),
      )
    )
      return own;
    const message = `The server ${server.name} did not say which of its resources are skills, so they are left out.`;
    context.warn("server-list", message);
    return [];
  });
  return (await Promise.all(lists)).flat().filter(({ server }) => context.servers.isOpen(server));
}

/**
 * The servers to try for a URI or a template: that of its skill, else those that list it, else those
 * whose template has the longest matching start, else all, because a tool's result can link to an
 * unlisted resource.
 */
export async function serversFor(context: Context, uri: string): Promise<Server[]> {
  const { only, open } = context.servers;
  if (only) return [only];
  const able = open.filter(({ capabilities }) => capabilities.resources);
  if (able.length < 2) return able;
  const [owner, resources, templates] = await Promise.all([
    ownerOfSkill(context, uri),
    gather(context, "resources"),
    gather(context, "resourceTemplates"),
  ]);
  if (owner) return [owner];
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
