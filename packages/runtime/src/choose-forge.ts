import { type Launch, PersonaError } from "@personakit/core";
import { didYouMean } from "@personakit/core/internal";
import { loadUserConfig } from "@personakit/discovery";
import { FORGES, type Forge, parseHost, type TokenRoute } from "@personakit/token-scopes";
import * as v from "valibot";
import { type Remote, readRemote } from "./git-remote.js";

/** The user's word on where tokens may go. Never fill these from a repository's files. */
export interface ForgeOptions {
  /** A forge, or the name of a built-in one. */
  readonly forge?: Forge | string | undefined;
  /** The base URL of a self-hosted forge. */
  readonly host?: string | undefined;
  /** `OWNER/NAME`. Defaults to the git remote's, when that is on the same host. */
  readonly repo?: string | undefined;
  /** Variables that a scope's `@VARIABLE` may send to the forge, whatever their names. */
  readonly allowEnv?: readonly string[] | undefined;
}

/** Where scopes are checked, or else the `doubt` that keeps any request from being made. */
export type ForgeChoice = TokenRoute & { readonly repo?: string | undefined } & (
    | { readonly forge: Forge; readonly doubt?: undefined }
    | {
        readonly doubt: string;
        /** The remote whose host the user did not name. */
        readonly remote?: Remote | undefined;
      }
  );

interface Instance {
  readonly forge: Forge;
  /** Absent when the user named only the kind of forge. */
  readonly host?: string | undefined;
  /** The repository of the CI job that names this host. */
  readonly repo?: string | undefined;
  readonly login?: TokenRoute["login"];
}

const HOST_VARIABLES = [
  ["GH_HOST", FORGES.github],
  ["GITLAB_HOST", FORGES.gitlab],
  ["GL_HOST", FORGES.gitlab],
  ["GITEA_HOST", FORGES.gitea],
  ["GITEA_INSTANCE_URL", FORGES.gitea],
  ["FORGEJO_HOST", FORGES.forgejo],
] as const;

const ForgeTable = v.optional(
  v.strictObject({
    type: v.string(),
    host: v.optional(v.string()),
    allow_env: v.optional(v.array(v.string())),
  }),
);

/**
 * Picks the forge from the options, the environment and the user's config, in that order. The git
 * remote only chooses among those and the public forges.
 */
export function chooseForge(options: ForgeOptions, root: string, env: Launch["env"]): ForgeChoice {
  const table = readForgeTable(env);
  const allowEnv = [...(options.allowEnv ?? []), ...(table?.allow_env ?? [])];
  const jobs = ciJobs(env);
  const named: Instance[] = [
    ...HOST_VARIABLES.flatMap(([name, forge]) => (env[name] ? { forge, host: env[name] } : [])),
    ...jobs,
    ...(table ? [{ forge: forgeNamed(table.type), host: table.host }] : []),
  ];
  const remote = readRemote(root, env);
  const { host } = options;
  const hostname = host === undefined ? remote?.hostname : hostnameOf(parseHost(host));
  const isThere = (each: Instance) => hostnameOf(each.host ?? each.forge.host) === hostname;
  const publicForge = Object.values(FORGES).find((forge) => isThere({ forge }));

  const kind = typeof options.forge === "string" ? forgeNamed(options.forge) : options.forge;
  const forge = kind ?? named.find(isThere)?.forge ?? publicForge ?? onlyForge(named);
  if (!forge) {
    const flags = host === undefined && remote ? "--forge TYPE --host URL" : "--forge TYPE";
    const subject = hostname ? `Which forge runs at ${hostname}` : "Which forge to ask";
    const doubt = `${subject} is not known, so nothing was sent. Pass ${flags}.`;
    return { allowEnv, doubt, remote: host === undefined ? remote : undefined };
  }
  // A token beside GITLAB_HOST is for that host, even in a clone from the public one.
  const hosted = named.filter((each) => each.forge === forge && each.host);
  const chosen = { forge, host: host ?? (hosted.find(isThere) ?? hosted[0])?.host };
  if (chosen.host === undefined && remote && !publicForge && !isThere(chosen)) {
    const doubt = `The git remote is at ${remote.hostname}, and a token goes only to a host that you name. Pass --host URL.`;
    return { forge, allowEnv, doubt, remote };
  }
  const url = chosen.host ?? forge.host;
  const isClone = hostnameOf(url) === remote?.hostname;
  const job = jobs.find((each) => each.forge === forge && bare(each.host) === bare(url));
  const repo = options.repo ?? (isClone ? belowHost(remote.repo, url) : undefined) ?? job?.repo;
  return { forge, host: url, allowEnv, repo, login: job?.login };
}

/** The forge that runs this CI job. Gitea and Forgejo Actions set GitHub's variables too. */
function ciJobs(env: Launch["env"]): Instance[] {
  const isForgejo = env.FORGEJO_ACTIONS || env.FORGEJO_SERVER_URL;
  const forge = isForgejo ? FORGES.forgejo : env.GITEA_ACTIONS ? FORGES.gitea : FORGES.github;
  // On those two, GITHUB_TOKEN is the job's own token, unless it looks like one from GitHub.
  const token = env.GITHUB_TOKEN?.trim() ?? "";
  const isJobs = forge !== FORGES.github && forge.tokenFormat?.test(token);
  const hasOwn = forge.tokenVariables.some((name) => env[name]?.trim());
  return [
    {
      forge,
      host: env.FORGEJO_SERVER_URL || env.GITHUB_SERVER_URL,
      repo: env.GITHUB_REPOSITORY || undefined,
      login: isJobs && !hasOwn ? { source: "GITHUB_TOKEN", token: () => token } : undefined,
    },
    { forge: FORGES.gitlab, host: env.CI_SERVER_URL, repo: env.CI_PROJECT_PATH || undefined },
  ].filter(({ host }) => host);
}

/** A forge that is served below a path has that path in its clones' addresses too. */
function belowHost(repo: string | undefined, host: string): string | undefined {
  const prefix = /^[^/]+\/(.+?)\/?$/.exec(host.replace(/^\w+:\/\//, ""))?.[1];
  const rest = prefix && repo?.startsWith(`${prefix}/`) ? repo.slice(prefix.length + 1) : "";
  return rest.includes("/") ? rest : repo;
}

function bare(host = ""): string {
  return host.replace(/^https:\/\/|\/$/g, "");
}

function onlyForge(named: readonly Instance[]): Forge | undefined {
  const forges = new Set(named.map(({ forge }) => forge));
  return forges.size === 1 ? named[0]?.forge : undefined;
}

/** Lenient, so that a bad variable of another forge is no obstacle. */
function hostnameOf(host: string): string {
  const url = host.includes("://") ? host : `https://${host}`;
  return URL.canParse(url) ? new URL(url).hostname : "";
}

function forgeNamed(name: string): Forge {
  const forge = Object.values(FORGES).find((each) => each.name === name.toLowerCase());
  if (forge) return forge;
  const message = `There is no forge ${JSON.stringify(name)}. ${didYouMean(name, Object.keys(FORGES))}`;
  throw PersonaError.of("unknown-forge", message);
}

function readForgeTable(env: Launch["env"]): v.InferOutput<typeof ForgeTable> {
  const { values, path } = loadUserConfig({ env });
  if (v.is(ForgeTable, values.forge)) return values.forge;
  const message =
    '[forge] takes type = "NAME", and may have host = "URL" and allow_env = ["VARIABLE"].';
  throw PersonaError.of("invalid-config", message, { file: path });
}
