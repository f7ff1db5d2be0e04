import { Trust, unknown, type Word } from "../../words.js";
import { remoteAddresses } from "../git/saved-settings.js";
import type { Does, Program, ProgramCall } from "../program.js";
import { readSmallFile } from "../table-parts.js";

type Reaches = NonNullable<Program["reaches"]>;

const ANY_HOST = unknown(Trust.wild);

function asksForHelp({ args }: ProgramCall): boolean {
  return args.length === 0 || args.some((word) => /^(?:-h|--help|--version)$/.test(word));
}

/** The value of an option at any level of a command. */
function given({ args }: ProgramCall, ...names: string[]): Word | undefined {
  const at = args.findLastIndex((word) => names.includes(word.split("=", 1)[0] as string));
  const word = args[at];
  return word?.includes("=") ? word.slice(word.indexOf("=") + 1) : word && args[at + 1];
}

/** For the subcommands in `online`, the hosts that `find` names. */
function when(online: RegExp, find: Reaches): Reaches {
  return (call, does) => {
    const words = call.operands.filter((word) => !word.startsWith("-")).slice(0, 2);
    const isOffline = call.args.includes("--offline") || asksForHelp(call);
    return !isOffline && online.test(`${words.join(" ")} `) ? find(call, does) : [];
  };
}

const FORGE_ONLINE = /^(?!(?:alias|completion|config|help|version|auth token|logins (?:list|ls)) )/;

/** A forge that the line names, as in `-R host/owner/name`. */
function namedForge(call: ProgramCall): Word | undefined {
  const repository = given(call, "-R", "--repo") ?? "";
  const link = call.operands.slice(1, 3).find((word) => /^https?:\/\//.test(word));
  const address = /^[^/]+\.[^/]+\/[^/]+\/|:/.test(repository) ? repository : link;
  return given(call, "--hostname") ?? address;
}

/** Where gh sends its requests. */
export const GITHUB = when(FORGE_ONLINE, (call, does) => {
  const host = namedForge(call) ?? does.variable("GH_HOST") ?? "github.com";
  return [/^(?:\w+:\/\/)?(?:git@)?github\.com(?:$|[/:])/i.test(host) ? "api.github.com" : host];
});

/** glab and tea take their host from the repository's remote. */
export const FORGE_OF_REMOTE = when(FORGE_ONLINE, (call, does) => {
  const isGitLab = call.name === "glab";
  const named = isGitLab ? (namedForge(call) ?? does.variable("GITLAB_HOST")) : undefined;
  const remotes = named ? [named] : remoteAddresses([], "fetch", does);
  return remotes.length > 0 ? remotes : [isGitLab ? "gitlab.com" : ANY_HOST];
});

function npmRegistry(call: ProgramCall, does: Does): Word[] {
  const saved = (file: string) => /^\s*registry\s*=\s*"?([^\s"]+)/m.exec(readSmallFile(file, does));
  return [
    given(call, "--registry") ??
      does.variable("npm_config_registry") ??
      does.variable("NPM_CONFIG_REGISTRY") ??
      (saved(".npmrc") ?? saved(`${does.fs.home()}/.npmrc`))?.[1] ??
      (call.name === "yarn" ? "registry.yarnpkg.com" : "registry.npmjs.org"),
  ];
}

/** The registry of npm, pnpm, yarn and bun. */
export const NPM_REGISTRY = when(
  /^(?:access|add|adduser|audit|ci|deprecate|dist-tag|info|install|login|outdated|owner|ping|publish|search|unpublish|update|upgrade|view|whoami) /,
  npmRegistry,
);

/** The index that pip installs from. */
export const PYTHON_INDEX = when(/^(?:install|download|wheel|index) /, (call, does) =>
  call.args.includes("--no-index")
    ? []
    : [given(call, "-i", "--index-url") ?? does.variable("PIP_INDEX_URL") ?? "pypi.org"],
);

/** The registry that cargo asks. A build may need none. */
export const CRATES = when(/^(?:publish|yank|owner|search|login) /, (call) => [
  given(call, "--index") ?? (given(call, "--registry") ? ANY_HOST : "crates.io"),
]);

/** The registry in the name of the image that is pushed or pulled. */
export const IMAGE_REGISTRY: Reaches = (call) => {
  if (call.has("--help")) return [];
  const [image = ""] = call.operands;
  const host =
    call.name === "login" ? image : /^(?:[^/]*[.:][^/]*|localhost)(?=\/)/.exec(image)?.[0];
  return [host || "docker.io"];
};

/** A client whose host is in settings that are not read. */
export function ownHost(online: RegExp): Reaches {
  return when(online, () => [ANY_HOST]);
}
