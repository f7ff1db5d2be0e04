import type { Decision, Policy } from "@personakit/core";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import type { Server } from "../servers/server.js";
import { SKILLS, settingsOf } from "./declared.js";
import { foldersOf, hasSkillScheme, placeOf, skillAt } from "./skill-uri.js";

/** The names of each server's skills so far, by folder. A URI alone does not say where a skill starts. */
const found = new WeakMap<Server, Map<string, Set<string>>>();
/** The second is how the 2025 revisions say that there is no such resource. */
const NOT_FOUND: unknown[] = [CODES.params, -32002, CODES.method];
const UNCLEAR: Decision = {
  verdict: "deny",
  rule: null,
  reason: "The URI does not show which skill it belongs to.",
  hint: 'Use it as the server lists it, without "..".',
};

/** Whether the URI could be part of a skill that the persona may not use. */
export function mayBeLimited(policy: Policy, server: Server, uri: string): boolean {
  const mayBeSkill = settingsOf(server, SKILLS) !== undefined || hasSkillScheme(uri);
  return mayBeSkill && policy.access("Skill").access !== "allowed";
}

/** The decision that refuses a URI as part of a skill. It goes by what `findSkills` has found. */
export function refuseSkill(policy: Policy, server: Server, uri: string): Decision | undefined {
  if (!mayBeLimited(policy, server, uri)) return undefined;
  const place = placeOf(uri);
  if (!place) return UNCLEAR;
  const refuse = (names: Iterable<string>): Decision | undefined =>
    [...names]
      .map((skill) => policy.check({ tool: "Skill", input: { skill } }))
      .find(({ verdict }) => verdict !== "allow");
  const skills = skillsOf(server);
  const folders = foldersOf(place);
  const innermost = folders.map((folder) => skills.get(folder)).find(Boolean);
  if (innermost) return refuse(innermost);
  const own = skillAt(uri);
  if (own) return refuse([own.name]);
  if (place.scheme !== "skill") return undefined;
  // A folder of skills is open if one of them is.
  const below = [...skills].filter(([folder]) => folder.startsWith(folders[0] ?? "skill:"));
  const refusals = below.map(([, names]) => refuse(names));
  if (refusals.length > 0) return refusals.includes(undefined) ? undefined : refusals[0];
  const isHidden = policy.access("Skill").access === "hidden";
  return refuse(isHidden ? [place.parts[0] ?? ""] : place.parts.slice(0, 1));
}

/** Remembers a skill by its entry in a list. */
export function noteSkill(server: Server, { uri, frontmatter }: Fields): void {
  const skill = typeof uri === "string" ? skillAt(uri) : undefined;
  if (!skill) return;
  const names = skillsOf(server).get(skill.folder) ?? new Set([skill.name]);
  if (isFields(frontmatter) && typeof frontmatter.name === "string") names.add(frontmatter.name);
  skillsOf(server).set(skill.folder, names);
}

/**
 * Finds the skills that URIs belong to, and rejects if the server cannot say. Its list may be partial,
 * so it is also asked about the folders of each URI in `doubtful`.
 */
export async function findSkills(
  policy: Policy,
  server: Server,
  uris: readonly string[],
  doubtful = uris,
): Promise<void> {
  if (!uris.some((uri) => mayBeLimited(policy, server, uri))) return;
  // Some servers offer skills as plain resources, without the extension.
  const hasExtension = settingsOf(server, SKILLS) !== undefined;
  for (const entry of await server.list(hasExtension ? "skills" : "resources"))
    noteSkill(server, entry);
  if (!hasExtension) return;
  const unknown = [...new Set(doubtful.flatMap(possibleSkills))].filter(
    (uri) => !skillsOf(server).has(skillAt(uri)?.folder ?? ""),
  );
  await Promise.all(unknown.map((uri) => lookUp(server, uri)));
}

async function lookUp(server: Server, uri: string): Promise<void> {
  const { result, error } = await server.upstream.request("skills/get", { uri }).response;
  if (isFields(result?.skill)) noteSkill(server, { ...result.skill, uri });
  else if (!NOT_FOUND.includes(error?.code)) {
    throw new Error(`The server ${server.name} did not say whether ${uri} is a skill.`);
  }
}

/** Where the `SKILL.md` of a URI's skill could be, as it is spelled and as it may be meant. */
function possibleSkills(uri: string): string[] {
  const place = placeOf(uri);
  if (!place) return [];
  const path = `${uri.replace(/[?#].*/s, "")}/`;
  const ends = [...path.matchAll(/[^/:]\//g)].slice(0, place.parts.length);
  const spelled = ends.map(({ index }) => path.slice(0, index + 2));
  return [...spelled, ...foldersOf(place)]
    .filter((folder) => !skillAt(folder))
    .map((folder) => `${folder}SKILL.md`);
}

function skillsOf(server: Server): Map<string, Set<string>> {
  const skills = found.get(server) ?? new Map();
  found.set(server, skills);
  return skills;
}
