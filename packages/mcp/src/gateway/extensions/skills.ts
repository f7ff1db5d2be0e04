import { unescape as percentDecode } from "node:querystring";
import { type Fields, isFields } from "../../protocol/json.js";
import type { Job } from "../job.js";
import { refuseResource } from "../resources.js";
import type { Context } from "../routes/context.js";
import { answerList, gather } from "../routes/merge-lists.js";
import type { Server } from "../servers/server.js";
import { findSkills, noteSkill, refuseSkill } from "./skill-access.js";
import { fixedPartOf, foldersOf, hasSkillScheme, placeOf, skillAt } from "./skill-uri.js";

/** `skills/list`. Skills name their own files by URI, so of two with one URI only the first is served. */
export function listSkills(context: Context, job: Job): Promise<void> {
  return answerList(context, job, "skills", (listed) => {
    const owners = new Map<unknown, Server>();
    const shown = listed.filter(({ server, item }) => {
      noteSkill(server, item);
      const owner = owners.get(item.uri) ?? server;
      owners.set(item.uri, owner);
      if (owner === server) return !refuseResource(context.persona.policy, server, item.uri);
      const message = `The servers ${owner.name} and ${server.name} both have ${String(item.uri)}. Only that of ${owner.name} is served.`;
      context.warn("skill-clash", message);
      return false;
    });
    return shown.map(({ item }) => item);
  });
}

/** The server that lists the skill which a URI is part of. */
export async function ownerOfSkill(context: Context, uri: string): Promise<Server | undefined> {
  const place = placeOf(uri);
  if (!place) return undefined;
  const skills = (await gather(context, "skills")).map(({ server, item }) => ({
    server,
    folder: skillAt(String(item.uri))?.folder,
  }));
  return foldersOf(place)
    .map((folder) => skills.find((skill) => skill.folder === folder)?.server)
    .find(Boolean);
}

/** A directory's entries by its skill's list of files, for a server that cannot read directories. */
export async function readManifest(server: Server, uri: string): Promise<Fields | undefined> {
  const entries = new Map<string, Fields>();
  for (const { resources } of await server.list("skills")) {
    for (const file of Array.isArray(resources) ? resources.filter(isFields) : []) {
      if (typeof file.uri !== "string" || !file.uri.startsWith(`${uri}/`)) continue;
      const [name = "", ...below] = file.uri.slice(uri.length + 1).split("/");
      const kind = below.length > 0 ? { mimeType: "inode/directory" } : { size: file.size };
      entries.set(name, { uri: `${uri}/${name}`, name: percentDecode(name), ...kind });
    }
  }
  return entries.size > 0 ? { resources: [...entries.values()] } : undefined;
}

/** The answer to a completion of a URI template, without the values that lead into refused skills. */
export async function withoutRefusedValues(
  context: Context,
  server: Server,
  { ref, argument, context: known }: Fields,
  result: Fields,
): Promise<Fields> {
  const { completion } = result;
  if (!isFields(completion) || !Array.isArray(completion.values)) return result;
  const given = isFields(known) && isFields(known.arguments) ? known.arguments : {};
  const [template, name] = [String((ref as Fields).uri), isFields(argument) && argument.name];
  const uris = completion.values.map((value) =>
    fill(template, { ...given, [String(name)]: value }),
  );
  await findSkills(context.persona.policy, server, uris, uris.filter(hasSkillScheme));
  const isOpen = uris.map((uri) => !refuseSkill(context.persona.policy, server, uri));
  const values = completion.values.filter((_, at) => isOpen[at]);
  // The server's total counts refused values too.
  return { ...result, completion: { values, hasMore: completion.hasMore } };
}

function fill(template: string, values: Fields): string {
  const filled = template.replace(/\{([+/]?)([^{}*]+)\*?\}/g, (variable, operator, name) =>
    typeof values[name] === "string" ? (operator === "/" ? "/" : "") + values[name] : variable,
  );
  return fixedPartOf(filled);
}
