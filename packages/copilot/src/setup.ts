import { basename, dirname, resolve } from "node:path";
import type { HostSession, HostTurn } from "@personakit/host-kit";
import type { Request } from "./connection.js";

interface Instructions {
  readonly sourcePath: string;
  readonly projectPath?: string;
  readonly content: string;
  readonly applyTo?: readonly string[];
  readonly defaultDisabled?: boolean;
}

interface Skill {
  readonly name: string;
  readonly path?: string;
  readonly enabled: boolean;
}

const IMPORT = /<imported_custom_instruction source="(.*)">/g;

const mayRead = ({ launch }: HostSession, path: string): boolean =>
  launch.policy.checkPath(path, "read").verdict === "allow";

/** The user's and the project's instruction files. Copilot would inline any file that they link to or import. */
export async function readInstructions(
  session: HostSession,
  request: Request,
  { warn }: HostTurn,
): Promise<string[]> {
  const { cwd } = session.launch;
  const { sources } = await request<{ sources: Instructions[] }>("instructions.discover", {
    projectPaths: [cwd],
  });
  return sources.flatMap(({ sourcePath, projectPath = cwd, content, applyTo, defaultDisabled }) => {
    if (defaultDisabled) return [];
    const file = resolve(projectPath, sourcePath);
    const imported = [...content.matchAll(IMPORT)].map(([, path = ""]) => path);
    const closed = [file, ...imported].find((path) => !mayRead(session, path));
    if (closed !== undefined) {
      const message = `These instructions are left out, since the persona may not read ${closed}.`;
      warn({ severity: "warning", code: "instructions-left-out", message, file });
      return [];
    }
    const scope = applyTo?.length ? `, for files that match ${applyTo.join(", ")}` : "";
    return `Instructions from ${basename(file)}${scope}:\n\n${content}`;
  });
}

/** The user's and the project's skills. Copilot would load them only together with the project's servers. */
export async function findSkills(session: HostSession, request: Request) {
  const projectPaths = [session.launch.cwd];
  const { skills } = await request<{ skills: Skill[] }>("skills.discover", { projectPaths });
  const isUsable = ({ name, path, enabled }: Skill): boolean =>
    enabled &&
    (path === undefined || mayRead(session, path)) &&
    session.launch.policy.check({ tool: "Skill", input: { skill: name } }).verdict !== "deny";
  const usable = skills.filter(isUsable);
  return {
    names: usable.map(({ name }) => name),
    options: {
      skillDirectories: [
        ...new Set(usable.flatMap(({ path }) => (path ? dirname(dirname(path)) : []))),
      ],
      disabledSkills: skills.filter((skill) => !usable.includes(skill)).map(({ name }) => name),
    },
  };
}
